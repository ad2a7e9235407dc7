-- Which letter does each group's first model earn on each unit that is open to all? A unit whose folds nobody
--   judged, or that has no value of the measure, has no rows.
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- grain: experiment, measure, unit, group_code
-- version: 1
-- column letter: A for the most accurate model with the correct fold, down to F for sixth or lower; N for
--   answering None on a new fold; NULL for any other answer.
-- column value: The model's value of the measure.

with listed as (
    select distinct trim(unnest(string_split(lower(text_parameter('formula1_measures')), ','))) as measure
),

first_values as (
    select *
    from threading_values((select list(names.measure) from listed as names))
    where model_number = 1
),

answers as (
    select
        first_answers.*,
        listed.measure,
        figure_for(listed.measure, first_values.measures, first_values.figures) as value,
        value is not null and phase_diagram.has_correct_fold is not null as is_measured
    from first_answers
    inner join phase_diagram using (experiment, unit)
    left join first_values using (experiment, unit, model_id)
    cross join listed
),

-- None can be the only answer on a new fold, and then the unit has no values.
races as (
    select *
    from answers
    qualify
        bool_or(is_measured or knows_new_fold) over (partition by experiment, measure, unit)
        and bool_or(is_measured) over (partition by experiment, measure)
),

placed as (
    select
        races.*,
        rank() over (
            partition by
                races.experiment, races.measure, races.unit, races.has_correct_fold, races.knows_new_fold
            order by round(if(measure.direction = -1, -1, 1) * races.value, 9) desc nulls last
        ) as place
    from races
    left join measure on races.measure = measure.name
)

select
    experiment,
    measure,
    unit,
    group_code,
    case
        when knows_new_fold then 'N'
        when has_correct_fold then formula1_letter(if(value is null, null, place))
    end as letter,
    value
from placed
