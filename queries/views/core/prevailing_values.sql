-- Which values stand for each model segment? The imported ones, and computed ones where there is no other.
-- grain: unit_id, model_id, segment_number, measure
-- version: 1

with computed_units as (
    select distinct unit_id from score
    where run_id is not null
    union distinct
    select distinct unit_id from superposition_count
    where run_id is not null
),

-- Most units have values of one origin only, and need no comparing.
overriding as (
    select *
    from stored_values
    semi join computed_units using (unit_id)
    where is_imported
)

select stored_values.*
from stored_values
left join overriding using (experiment, target, unit, unit_id, model_id, segment_number, measure)
where stored_values.is_imported or overriding.value is null
