-- What is every measure's value for each model on each unit, one to a row?
-- grain: experiment, unit, group_code, model_number, is_unrefined, measure
-- version: 1
-- column source: Where the value came from: imported or computed.

select
    model_scores.experiment,
    model_scores.target,
    model_scores.unit,
    model_scores.group_code,
    model_scores.is_server,
    model_scores.model_number,
    chosen.measure,
    chosen.value,
    if(chosen.is_imported, 'imported', 'computed') as source,
    model_scores.is_unrefined,
    model_scores.is_in_field,
    model_scores.unit_id,
    model_scores.group_id,
    model_scores.model_id
from prevailing_values as chosen
inner join model_scores using (experiment, target, unit, unit_id, model_id, segment_number)
