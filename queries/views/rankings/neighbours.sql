-- How does a group compare with the groups of the field just above and just below it in its standings?
--   A group that ties with it counts as above.
-- version: 1

create macro neighbours(of_experiment, of_formula, of_cohort, of_choice, of_category, of_group) as table
    with places as (
        select * from standings(of_experiment, of_formula, of_cohort, of_choice, of_category, of_group)
    ),

    nearest as (
        select
            if(rival.rank <= own.rank, 'above', 'below') as side,
            rival.rank as rival_rank,
            rival.group_code as rival_code,
            rival.group_name as rival_name
        from places as own
        inner join places as rival on own.group_code != rival.group_code
        where own.group_code = of_group and rival.is_in_field and rival.rank + own.rank is not null
        qualify
            row_number() over (partition by side order by abs(rival.rank - own.rank), rival.group_code) = 1
    )

    select
        nearest.*,
        tests.* exclude (group_code, rival_code)
    from nearest
    inner join duels(
        of_experiment, of_formula, of_cohort, of_choice, of_category, of_group,
        (select list(listed.rival_code) from nearest as listed)
    ) as tests using (rival_code)
    order by nearest.side
