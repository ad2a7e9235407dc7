-- What do we compute for the numbers of the CASP3 paper's Table 2 and Figure 2? From a loaded CASP2 or CASP3
--   if its units have classes and counts by its own rule, else from the printed figures.
-- source: Marchler-Bauer and Bryant 1999, Table 2 and Figure 2
-- grain: statistic, experiment, subject
-- version: 1
-- column statistic: What is counted or measured, named as in printed_statistic.
-- column subject: The group, class, measure or subset that it is about, or all.
-- column value: The computed value.

with loaded as (
    select *
    from home_run_table
    where
        -- A range, unlike a list, is passed down through joins, so that no other round is scored.
        experiment between 'CASP2' and 'CASP3'
        and rule = lower(experiment)
        and difficulty_class is not null
        and accurate_groups is not null
),

targets as (
    select * from loaded

    union all by name

    select *
    from printed_home_runs
    anti join loaded using (experiment)
)

select
    unnest(['units_in_class', 'accurate_models']) as statistic,
    experiment,
    difficulty_class as subject,
    unnest([unit_count, accurate_models])::double as value
from class_totals('targets')

union all

select
    'close_best_models' as statistic,
    experiment,
    difficulty_class as subject,
    count(*) filter (where best_rmsd < number_parameter('close_model_rmsd')) as value
from targets
where best_rmsd is not null
group by experiment, difficulty_class

union all

select
    unnest(['highest_seq_id_pct', 'units_with_accurate_model', 'units_without_accurate_model']) as statistic,
    'all' as experiment,
    'all' as subject,
    unnest([
        max(seq_id_pct),
        count(*) filter (where accurate_groups > 0),
        -- The paper counts CASP3's impossible targets here, which its table omits.
        if(
            bool_or(experiment = 'CASP3' and printed_class is not null),
            null,
            count(*) filter (where accurate_groups = 0)
        )
    ]) as value
from targets
having count(distinct targets.experiment) = 2
