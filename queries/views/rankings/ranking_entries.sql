-- Which value does each group enter for each term of a formula on each unit?
-- grain: formula, measure, cohort, model_choice, unit_id, group_id
-- version: 1
-- column cohort: all (every group, on targets open to all) or servers (servers, on all targets). A late
--   entrant is set against both.
-- column model_choice: first (model 1) or best (the group's best value of each measure).
-- column merit: The value times its direction, so that larger is better.

with extremes as (
    select
        experiment,
        unit,
        unit_id,
        group_id,
        is_server,
        is_in_field,
        measure,
        max(value) filter (where model_number = 1) as first_value,
        max(value) as highest,
        min(value) as lowest
    from model_values((select list(formula_weight.measure) from formula_weight))
    group by all
)

select
    extremes.experiment,
    extremes.unit,
    formula_terms.formula,
    cohorts.cohort,
    choices.model_choice,
    extremes.measure,
    formula_terms.direction * case
        when choices.model_choice = 'first' then extremes.first_value
        when formula_terms.direction = 1 then extremes.highest
        else extremes.lowest
    end as merit,
    extremes.is_in_field,
    extremes.unit_id,
    extremes.group_id
from extremes
inner join ranking_units using (unit_id)
inner join formula_terms using (measure)
cross join (values ('all'), ('servers')) as cohorts (cohort)
cross join (values ('first'), ('best')) as choices (model_choice)
where
    merit is not null
    and case cohorts.cohort
        when 'all' then ranking_units.is_open_to_all
        else extremes.is_server or not extremes.is_in_field
    end
