-- How do pairs of groups compare, given the name of a table or CTE with a row per pair and common unit?
--   Its column `difference` is tested; every other column names the pair.
-- version: 1
-- column common_units: The number of units that both groups were scored on.
-- column wins: Units where the group did better than its rival.
-- column losses: Units where it did worse.
-- column mean_difference: The group's mean advantage, on the scale of the basis. Positive is better.
-- column t: The paired t statistic; NULL with one unit, or if the difference never varies.
-- column p_value: Its two-sided p-value, not corrected for the number of pairs.

create macro paired_tests(difference_rows) as table
    with moments as (
        select
            * exclude (difference),
            count(*) as common_units,
            count(*) filter (where difference > 0) as wins,
            count(*) filter (where difference < 0) as losses,
            sorted_mean(difference) as mean,
            list_stddev_samp(list_sort(list(difference))) as sd
        from query_table(difference_rows)
        group by all
    ),

    tested as (
        select
            * exclude (mean, sd),
            round(mean, 9) as mean_difference,
            if(round(sd, 9) > 0, round(mean / sd * sqrt(common_units), 9), null) as t
        from moments
    )

    select
        *,
        t_p_value(t, common_units - 1) as p_value
    from tested
