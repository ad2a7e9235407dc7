-- On how many of each experiment's ranking units does the field have each measure of each formula?
-- grain: experiment, formula, measure
-- version: 1
-- column experiment: The experiment's name.
-- column unit_count: Ranking units on which the field has the measure; 0 if the formula cannot be used.

with present as (
    select
        ranking_units.experiment,
        found.measure,
        count(distinct found.unit_id) as unit_count
    from model_values((select list(formula_weight.measure) from formula_weight)) as found
    inner join ranking_units using (unit_id)
    where found.is_in_field
    group by all
)

select
    experiment.name as experiment,
    formula_terms.formula,
    formula_terms.measure,
    coalesce(present.unit_count, 0) as unit_count
from experiment
cross join formula_terms
left join present on experiment.name = present.experiment and formula_terms.measure = present.measure
