-- How does one group compare with a list of rivals in one ranking? Beside the paired t-test stands a
--   percentile bootstrap interval for the mean difference, from bootstrap_low to bootstrap_high.
-- version: 1

create macro duels(of_experiment, of_formula, of_cohort, of_choice, of_category, of_group, rivals) as table
    with ranking as (
        select *
        from chosen_z_scores(of_experiment, of_formula, of_cohort, of_choice, of_category)
        where value is not null
    ),

    common as (
        select
            own.group_code,
            rival.group_code as rival_code,
            own.basis,
            own.unit,
            own.direction * (own.value - rival.value) as difference
        from ranking as own
        inner join ranking as rival using (unit_id)
        where own.group_code = of_group and rival.group_code in (select unnest(rivals))
    ),

    differences as ( -- noqa: ST03
        select * exclude (unit) from common
    ),

    -- In order of name, so that the draws do not depend on how the data was loaded.
    samples as (
        select
            rival_code,
            list(difference order by unit) as sample
        from common
        group by rival_code
    ),

    resamples as (
        select unnest(range(number_parameter('bootstrap_resamples')::bigint)) as resample
    ),

    resampled as (
        select
            samples.rival_code,
            list_sort(list(list_avg(list_transform(
                range(len(samples.sample)),
                lambda k: samples.sample[
                    uniform_draw(resamples.resample * len(samples.sample) + k, len(samples.sample))
                ]
            )))) as means,
            greatest(1, ceil(count(*) * (100 - number_parameter('bootstrap_interval_pct')) / 200))::bigint
                as tail
        from samples
        cross join resamples
        where len(samples.sample) > 1
        group by samples.rival_code
    )

    select
        tests.*,
        round(resampled.means[resampled.tail], 9) as bootstrap_low,
        round(resampled.means[-resampled.tail], 9) as bootstrap_high
    from paired_tests('differences') as tests
    left join resampled using (rival_code)
    order by tests.rival_code
