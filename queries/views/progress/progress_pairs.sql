-- Which units compare each experiment with the one before it, and do they lie where both have units?
-- grain: experiment, measure, is_later, unit
-- version: 1
-- column experiment: The later experiment of the two.
-- column previous_experiment: The last one before it in its pool that has the measure and a difficulty.
-- column is_later: Whether the unit is of the later experiment, and not of the previous one.
-- column x: The unit's relative difficulty.
-- column is_in_shared_range: Whether that difficulty is within the range of both experiments.

with points as (
    select
        *,
        difficulty_pool(experiment) as pool
    from progress_points
    where x_axis = 'relative_difficulty' and x is not null
),

rounds as (
    select
        points.experiment,
        points.measure,
        lag(points.experiment) over in_time as previous_experiment,
        greatest(min(points.x), lag(min(points.x)) over in_time) as min_x,
        least(max(points.x), lag(max(points.x)) over in_time) as max_x
    from points
    inner join experiment on points.experiment = experiment.name
    group by points.pool, points.experiment, points.measure, experiment.ordinal
    window in_time as (
        partition by points.pool, points.measure order by experiment.ordinal, points.experiment
    )
)

select
    rounds.experiment,
    rounds.previous_experiment,
    rounds.measure,
    points.experiment = rounds.experiment as is_later,
    points.unit,
    points.x,
    points.value,
    points.x between rounds.min_x and rounds.max_x as is_in_shared_range
from rounds
inner join points
    on
        rounds.measure = points.measure
        and points.experiment in (rounds.experiment, rounds.previous_experiment)
where rounds.previous_experiment is not null
