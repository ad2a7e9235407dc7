-- What does each group earn on each unit under each formula?
-- grain: experiment, formula, cohort, model_choice, unit, group_code
-- version: 1
-- column z_floor0: The weighted sum of z-scores, each floored at 0; NULL if a measure is missing.
-- column z_floor2: The same, each floored at -2. A term that a group of the field lacks costs the floor.
-- column absence_cost: What z_floor2 would be with no model.
-- column basis: What groups are compared by: the formula's only measure, or z_floor2 if it has several.
-- column value: The group's value of the basis.
-- column direction: 1 if a larger value of the basis is better, -1 if a smaller one is.
-- column missing_measures: Measures of the formula that the whole field lacks on the unit, or that a late
--   entrant lacks; NULL if none.

with formulas as (
    select
        formula,
        term_count,
        summable(total_weight * number_parameter('lower_z_floor')) as absence_cost,
        list(measure order by measure) as measures,
        if(term_count = 1, any_value(measure), 'z_floor2') as basis,
        if(term_count = 1, any_value(direction), 1) as direction
    from formula_terms
    group by formula, term_count, total_weight
),

sums as (
    select
        terms.experiment,
        terms.formula,
        terms.cohort,
        terms.model_choice,
        terms.unit,
        terms.unit_id,
        terms.group_id,
        terms.is_in_field,
        sum(summable(formula_terms.weight * greatest(terms.z, 0))) as above_zero,
        sum(summable(formula_terms.weight * greatest(terms.z - number_parameter('lower_z_floor'), 0)))
            as above_floor,
        max(terms.merit) as merit,
        -- A late entrant lacks a measure because it was not computed, which is no fault of the model.
        coalesce(list(terms.measure) filter (where not terms.is_in_field), any_value(terms.field_measures))
            as known_measures
    from term_z_scores as terms
    inner join formula_terms using (formula, measure)
    group by all
),

checked as (
    select
        sums.*,
        formulas.* exclude (formula),
        len(sums.known_measures) = formulas.term_count as is_complete
    from sums
    inner join formulas using (formula)
)

select
    checked.experiment,
    checked.formula,
    checked.cohort,
    checked.model_choice,
    checked.unit,
    units.category,
    predictors.group_code,
    if(checked.is_complete, checked.above_zero, null) as z_floor0,
    if(checked.is_complete, checked.absence_cost + checked.above_floor, null) as z_floor2,
    checked.absence_cost,
    checked.basis,
    if(checked.term_count = 1, checked.direction * checked.merit, z_floor2) as value,
    checked.direction,
    if(
        checked.is_complete,
        null,
        list_filter(checked.measures, lambda name: not list_contains(checked.known_measures, name))
    ) as missing_measures,
    checked.is_in_field,
    checked.unit_id,
    checked.group_id
from checked
inner join units using (unit_id)
inner join predictors using (group_id)
