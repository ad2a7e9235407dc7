-- How many accurate models were there in each experiment and class of difficulty?
-- source: Marchler-Bauer and Bryant 1999, text on Table 2
-- grain: experiment, rule, difficulty_class
-- version: 1

with counts as ( -- noqa: ST03
    select * from home_run_counts
)

select * from class_totals('counts')
