-- How do groups rank by their sums of z-scores, as CASP ranks them today?
-- grain: experiment, formula, cohort, model_choice, category, group_code
-- version: 1

with every_unit as ( -- noqa: ST03
    select * from category_z_scores
)

select * from rank_groups('every_unit')
