-- How do groups stand in one ranking? If a group is named, everyone is ranked on just the units that it was
--   scored on, and it takes a place even as a late entrant. With NULL, these are the rows of group_ranking.
-- version: 1

create macro standings(of_experiment, of_formula, of_cohort, of_choice, of_category, of_group) as table
    with ranking as (
        select * from chosen_z_scores(of_experiment, of_formula, of_cohort, of_choice, of_category)
    ),

    -- A group that no unit counts for keeps its units, so that its row can say which measures it lacks.
    own_units as (
        select unit_id
        from ranking
        where group_code = of_group
        qualify z_floor0 is not null or count(z_floor0) over () = 0
    ),

    shared_units as ( -- noqa: ST03
        select * replace (is_in_field or group_code is not distinct from of_group as is_in_field)
        from ranking
        where of_group is null or unit_id in (select own_units.unit_id from own_units)
    )

    select *
    from rank_groups('shared_units')
    order by rank, group_code
