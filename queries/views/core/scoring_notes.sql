-- Why does a scored model lack a value or lose lDDT, and what were its threading measures taken against?
-- grain: experiment, unit, group_code, model_number, is_unrefined, method
-- version: 1

select
    units.experiment,
    units.unit,
    predictors.group_code,
    model.model_number,
    scoring_run.method,
    scoring_receipt.note,
    model.is_unrefined
from scoring_receipt
inner join scoring_run using (run_id)
inner join units using (unit_id)
inner join model using (model_id)
inner join predictors using (group_id)
where scoring_receipt.note is not null
