-- What do home runs add up to in each class, given the name of a table or CTE of experiment, rule,
--   difficulty_class and accurate_groups? Units that a rule could not be tried on are left out.
-- source: Marchler-Bauer and Bryant 1999, text on Table 2
-- version: 1
-- column difficulty_class: easy, medium, hard, impossible or unclassified.
-- column unit_count: The number of units.
-- column accurate_units: Units that at least one group modelled accurately.
-- column accurate_models: Accurate models, at most one for each group and unit.
-- column accurate_per_unit: Their mean number on a unit.

create macro class_totals(count_rows) as table
    select
        experiment,
        rule,
        coalesce(difficulty_class, 'unclassified') as difficulty_class,
        count(*) as unit_count,
        count(*) filter (where accurate_groups > 0) as accurate_units,
        sum(accurate_groups)::bigint as accurate_models,
        avg(accurate_groups) as accurate_per_unit
    from query_table(count_rows)
    where accurate_groups is not null
    group by all
