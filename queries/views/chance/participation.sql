-- How many groups took part on at least so many free-modelling units?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 9, left
-- grain: experiment, min_units
-- version: 1
-- column min_units: A number of units, from 1 to the experiment's number of such units.
-- column group_count: The groups with a scored model on at least that many.

with entries as (
    select
        *,
        count(distinct unit_id) over (partition by experiment) as most_units
    from chance_entries
),

thresholds as (
    select
        experiment,
        count(*) as unit_count,
        unnest(generate_series(1, most_units)) as min_units
    from entries
    group by experiment, group_code, most_units
)

select
    experiment,
    min_units,
    count(*) filter (where unit_count >= min_units) as group_count
from thresholds
group by experiment, min_units
