-- How well do rankings agree, given the name of a table or CTE with the columns of formula1_standings?
-- source: Marchler-Bauer and Bryant 1999, text on Table 1
-- version: 1
-- column other: The ranking that it is compared with: another measure's, or the assessor's.
-- column group_count: The number of groups in both rankings.
-- column spearman_r: Spearman's correlation over those groups, tied ranks averaged.
-- column shared_leaders: Groups with points in the top six of both rankings. Ties can make it more.

create macro rank_agreement(standing_rows) as table
    with pairs as (
        select
            experiment,
            own.measure,
            others.measure as other,
            own.fold_points,
            own.rank,
            others.rank as other_rank
        from query_table(standing_rows) as own
        inner join query_table(standing_rows) as others using (experiment, group_code)
        where own.measure != others.measure

        union all

        select
            experiment,
            measure,
            'assessor' as other,
            fold_points,
            rank,
            assessor_rank as other_rank
        from query_table(standing_rows)
        where assessor_rank is not null
    ),

    -- The first and last places of a tie add up to twice their mean, and scale does not alter a correlation.
    tied as (
        select
            *,
            rank() over by_own + count(*) over by_own as own_place,
            rank() over by_other + count(*) over by_other as other_place
        from pairs
        window
            by_own as (partition by experiment, measure, other order by rank),
            by_other as (partition by experiment, measure, other order by other_rank)
    )

    select
        experiment,
        measure,
        other,
        count(*) as group_count,
        pearson_r(own_place, other_place) as spearman_r,
        count(*) filter (
            where fold_points > 0 and greatest(rank, other_rank) <= number_parameter('formula1_leaders')
        ) as shared_leaders
    from tied
    group by experiment, measure, other
