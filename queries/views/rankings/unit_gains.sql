-- On which units does each group gain on the field, and on which does it lose?
-- grain: experiment, formula, cohort, model_choice, unit, group_code
-- version: 1
-- column field_mean: The field's mean value on the unit.
-- column field_best: The field's best value on the unit.
-- column gain: How much better than the field's mean the value is; negative for a loss.
-- column unit_rank: One more than the number of groups in the field that did better on the unit.
-- column field_size: The number of groups in the field that were scored on the unit.

with entries as (
    select
        *,
        if(is_in_field, direction * value, null) as field_merit
    from unit_z_scores
    where value is not null
)

select
    experiment,
    formula,
    cohort,
    model_choice,
    unit,
    category,
    group_code,
    basis,
    value,
    round(direction * avg(field_merit) over field, 9) as field_mean,
    direction * max(field_merit) over field as field_best,
    round(direction * value - avg(field_merit) over field, 9) as gain,
    z_floor2,
    1 + count(field_merit) over ahead as unit_rank,
    count(field_merit) over field as field_size
from entries
window
    field as (partition by experiment, formula, cohort, model_choice, unit),
    ahead as (field order by direction * value desc range unbounded preceding exclude group)
