-- How many accurate models does the CASP3 paper's Table 2 hold in each experiment and class?
-- source: Marchler-Bauer and Bryant 1999, Table 2
-- grain: experiment, rule, difficulty_class
-- version: 1

with counts as ( -- noqa: ST03
    select * from printed_home_runs
)

select * from class_totals('counts')
