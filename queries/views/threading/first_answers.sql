-- What did each group of the field answer first on each ranking unit that is open to all?
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- grain: experiment, unit, group_code
-- version: 1
-- column knows_new_fold: Whether the answer is None and the fold is new.

select
    ranking_units.experiment,
    ranking_units.unit,
    ranking_units.unit_id,
    model.model_id,
    predictors.group_code,
    model.predicts_new_fold and unit_flags.is_new_fold as knows_new_fold,
    fold_calls.has_correct_fold
from ranking_units
inner join unit_flags using (unit_id)
inner join model using (target_id)
inner join predictors using (group_id)
left join fold_calls using (unit_id, model_id)
where ranking_units.is_open_to_all and predictors.is_in_field and model.model_number = 1
-- A refined model supersedes its draft.
qualify row_number() over (partition by ranking_units.unit_id, model.group_id order by model.is_unrefined) = 1
