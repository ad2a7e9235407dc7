-- How do groups stand in points, given the name of a table or CTE of experiment, measure, group_code and
--   letter?
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- version: 1
-- column fold_points: One for each letter: a correct fold, or None on a new fold (C).
-- column accuracy_points: 6 for an A, down to 1 for an F, and 1 for an N (Pt).
-- column rank: The place by fold points, then accuracy points.
-- column letters: The group's letters, in alphabetical order.

create macro formula1_table(letter_rows) as table
    with earned as (
        select
            *,
            case
                when letter = 'N' then 1
                when letter is not null
                    then greatest(1, number_parameter('formula1_first_points') - ascii(letter) + ascii('A'))
            end as points
        from query_table(letter_rows)
    ),

    totals as (
        select
            experiment,
            measure,
            group_code,
            count(letter) as fold_points,
            coalesce(sum(points), 0)::bigint as accuracy_points,
            string_agg(letter, '' order by letter) as letters
        from earned
        group by experiment, measure, group_code
    )

    select
        *,
        rank() over (partition by experiment, measure order by fold_points desc, accuracy_points desc) as rank
    from totals
