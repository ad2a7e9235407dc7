-- How well do the most accurate groups pick their best model as model 1?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 8
-- grain: experiment, cohort, group_code
-- version: 1
-- column cohort: all (every group, on targets open to all) or servers (servers, on every target).
-- column unit_count: The units on which the group has a GDT_TS for each of models 1 to 5.
-- column mean_best_gdt_ts: The mean GDT_TS of the best of the five.
-- column accuracy_rank: The group's rank in the cohort by that mean.
-- column first_is_best_pct: The share of the units where no model beats model 1, in percent.
-- column best_to_first_ratio: The mean of the best GDT_TS over model 1's, where that is not 0.
-- column selection_rank: The group's rank among those shown, by first_is_best_pct.
-- column ratio_rank: The group's rank among those shown, from the lowest best_to_first_ratio.

with full_sets as (
    select
        unit_id,
        group_id,
        max(gdt_ts) as best_gdt_ts,
        max(gdt_ts) filter (where model_number = 1) as first_gdt_ts
    from model_scores
    where is_in_field and model_number between 1 and number_parameter('selection_model_count')
    group by unit_id, group_id
    having count(gdt_ts) = number_parameter('selection_model_count')
),

selectors as (
    select
        predictors.experiment,
        cohorts.cohort,
        predictors.group_code,
        predictors.group_name,
        predictors.is_server,
        count(*) as unit_count,
        sorted_mean(full_sets.best_gdt_ts) as mean_best_gdt_ts,
        100 * count(*) filter (where full_sets.first_gdt_ts = full_sets.best_gdt_ts) / count(*)
            as first_is_best_pct,
        sorted_mean(full_sets.best_gdt_ts / nullif(full_sets.first_gdt_ts, 0)) as best_to_first_ratio
    from full_sets
    inner join studied_units using (unit_id)
    inner join predictors using (group_id)
    cross join unnest(['all', 'servers']) as cohorts (cohort)
    where if(cohorts.cohort = 'all', studied_units.is_open_to_all, predictors.is_server)
    group by all
),

leaders as (
    select
        *,
        rank() over (partition by experiment, cohort order by round(mean_best_gdt_ts, 9) desc)
            as accuracy_rank
    from selectors
    where unit_count >= number_parameter('selection_min_units')
    qualify accuracy_rank <= number_parameter('selection_group_count')
)

select
    *,
    rank() over (partition by experiment, cohort order by first_is_best_pct desc) as selection_rank,
    rank() over (partition by experiment, cohort order by round(best_to_first_ratio, 9)) as ratio_rank
from leaders
