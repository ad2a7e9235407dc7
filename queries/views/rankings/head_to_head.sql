-- How does each group's first model compare with each rival's, on the units that both were scored on?
--   For best models, one category or a bootstrap interval, see the macro duels.
-- grain: experiment, formula, cohort, group_code, rival_code
-- version: 1
-- column rival_code: The other group's code.

with entries as (
    select
        experiment,
        formula,
        cohort,
        basis,
        unit_id,
        group_id,
        direction * value as merit,
        dense_rank() over (order by experiment, formula, cohort) as contest
    from unit_z_scores
    where model_choice = 'first' and value is not null
),

contests as (
    select distinct
        contest,
        experiment,
        formula,
        cohort,
        basis
    from entries
),

differences as ( -- noqa: ST03
    select
        own.contest,
        own.group_id as one_id,
        rival.group_id as other_id,
        own.merit - rival.merit as difference
    from entries as own
    inner join entries as rival using (contest, unit_id)
    where own.group_id < rival.group_id
),

-- Each pair is tested once, and shown from both sides.
both_sides as (
    select
        contest,
        unnest([one_id, other_id]) as group_id,
        unnest([other_id, one_id]) as rival_id,
        common_units,
        unnest([wins, losses]) as wins,
        unnest([losses, wins]) as losses,
        unnest([mean_difference, 0 - mean_difference]) as mean_difference,
        unnest([t, 0 - t]) as t,
        p_value
    from paired_tests('differences')
)

select
    contests.* exclude (contest),
    own.code as group_code,
    rival.code as rival_code,
    both_sides.* exclude (contest, group_id, rival_id)
from both_sides
inner join contests using (contest)
inner join predictor_group as own on both_sides.group_id = own.group_id
inner join predictor_group as rival on both_sides.rival_id = rival.group_id
