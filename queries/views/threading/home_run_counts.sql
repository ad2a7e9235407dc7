-- How many groups have an accurate model of each unit, by each rule?
-- source: Marchler-Bauer and Bryant 1999, Table 2 and Figure 2
-- grain: experiment, rule, unit
-- version: 1
-- column accurate_groups: Groups with any accurate model, each once (#Crct). NULL if the rule's measures are
--   missing for the unit's scored models, or for the whole experiment.
-- column accurate_first_models: Those of the groups whose model 1 is accurate.
-- column tested_groups: Groups with a model that the rule could be tried on.

with counts as (
    select
        experiment,
        rule,
        unit_id,
        count(*) filter (where is_accurate) as accurate_groups,
        count(*) filter (where is_accurate and first_passing_model = 1) as accurate_first_models,
        count(*) as tested_groups
    from home_runs
    group by experiment, rule, unit_id
),

rules as (
    select distinct rule from accuracy_rule
),

scored as (
    select distinct
        experiment,
        unit_id
    from model_scores
    where is_in_field
)

select
    phase_diagram.experiment,
    rules.rule,
    phase_diagram.unit,
    phase_diagram.difficulty_class,
    case
        when counts.tested_groups > 0 then counts.accurate_groups
        when scored.unit_id is null and count(counts.tested_groups) over by_rule > 0 then 0
    end as accurate_groups,
    coalesce(counts.accurate_first_models, 0) as accurate_first_models,
    coalesce(counts.tested_groups, 0) as tested_groups,
    phase_diagram.unit_id
from phase_diagram
semi join ranking_units using (unit_id)
cross join rules
left join counts using (experiment, rule, unit_id)
left join scored using (experiment, unit_id)
window by_rule as (partition by phase_diagram.experiment, rules.rule)
