-- How do groups rank on some rows of unit_z_scores, given the name of a table or CTE that holds them?
-- version: 1
-- column category: all, or the category of units that the ranking is limited to.
-- column rank: The place by sum_z_floor0. A late entrant is given the place that it would have taken, and
--   moves nobody. NULL if no unit has all of the formula's measures.
-- column rank_floor2: The place by sum_z_floor2.
-- column sum_z_floor0: The sum over units of z floored at 0.
-- column sum_z_floor2: The sum over units of z floored at -2. A unit with no model costs the floor.
-- column mean_z_floor0: The mean of z floored at 0, over the units that the group was scored on.
-- column mean_z_floor2: The mean of z floored at -2, over the same units.
-- column scored_units: The number of units that the group was scored on.
-- column unit_count: The number of units in the ranking.
-- column missing_measures: Measures of the formula for want of which some of the group's units were left
--   out; NULL if none.

create macro rank_groups(unit_rows) as table
    with sums as (
        select
            experiment,
            formula,
            cohort,
            model_choice,
            category,
            group_id,
            is_in_field,
            absence_cost,
            count(z_floor0) as scored_units,
            sum(z_floor0) as floor0,
            sum(z_floor2) as floor2,
            list_distinct(flatten(list(missing_measures) filter (where missing_measures is not null)))
                as missing
        from query_table(unit_rows)
        group by all
    ),

    sizes as (
        select
            experiment,
            formula,
            cohort,
            model_choice,
            category,
            count(distinct unit_id) filter (where z_floor0 is not null) as unit_count
        from query_table(unit_rows)
        group by all
    ),

    totals as (
        select
            *,
            round(floor0, 7) as sum_z_floor0,
            round(floor2 + absence_cost * (unit_count - scored_units), 7) as sum_z_floor2
        from sums
        inner join sizes using (experiment, formula, cohort, model_choice, category)
    )

    select
        totals.experiment,
        totals.formula,
        totals.cohort,
        totals.model_choice,
        totals.category,
        if(totals.scored_units > 0, 1 + count(*) filter (where totals.is_in_field) over ahead0, null) as rank,
        predictors.group_code,
        predictors.group_name,
        totals.sum_z_floor0,
        round(totals.floor0 / totals.scored_units, 7) as mean_z_floor0,
        if(totals.scored_units > 0, 1 + count(*) filter (where totals.is_in_field) over ahead2, null)
            as rank_floor2,
        totals.sum_z_floor2,
        round(totals.floor2 / totals.scored_units, 7) as mean_z_floor2,
        totals.scored_units,
        totals.unit_count,
        array_to_string(list_sort(totals.missing), ', ') as missing_measures,
        predictors.is_server,
        predictors.is_in_field
    from totals
    inner join predictors using (group_id)
    window
        ranking as (
            partition by
                totals.experiment, totals.formula, totals.cohort, totals.model_choice, totals.category
        ),
        ahead0 as (ranking order by totals.sum_z_floor0 desc range unbounded preceding exclude group),
        ahead2 as (ranking order by totals.sum_z_floor2 desc range unbounded preceding exclude group)
