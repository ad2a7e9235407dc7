-- Which rows of unit_z_scores enter the ranking of each category? Every row enters that of all, and its own.
-- grain: experiment, formula, cohort, model_choice, category, unit, group_code
-- version: 1
-- column category: all, or the unit's category.

select
    * exclude (category),
    unnest(if(category != 'all', ['all', category], ['all'])) as category
from unit_z_scores
