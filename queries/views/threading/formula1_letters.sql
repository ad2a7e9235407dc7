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
    semi join listed using (measure)
    where model_number = 1
),

answers as (
    select * from first_answers
),

measured as (
    select distinct
        answers.experiment,
        answers.unit_id,
        first_values.measure
    from answers
    inner join first_values using (unit_id, model_id)
    semi join fold_calls using (unit_id)
),

measures as (
    select distinct
        experiment,
        measure
    from measured
),

-- None can be the only answer on a new fold, and then the unit has no values.
races as (
    select
        unit_id,
        measure
    from measured

    union distinct

    select
        answers.unit_id,
        measures.measure
    from answers
    inner join measures using (experiment)
    where answers.knows_new_fold
),

placed as (
    select
        answers.*,
        races.measure,
        first_values.value,
        rank() over (
            partition by answers.unit_id, races.measure, answers.has_correct_fold, answers.knows_new_fold
            order by round(if(measure.direction = -1, -1, 1) * first_values.value, 9) desc nulls last
        ) as place
    from answers
    inner join races using (unit_id)
    left join first_values using (unit_id, model_id, measure)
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
