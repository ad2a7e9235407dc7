-- What are the values of a list of measures? These are the rows of measure_values, less superseded drafts.
-- version: 1
-- column is_in_field: Whether the group counts in analyses; false for a late entrant.

create macro model_values(wanted_measures) as table
    with wanted as (
        select * from prevailing_values
        where measure in (select unnest(wanted_measures))
    )

    select
        model_scores.experiment,
        model_scores.unit,
        model_scores.unit_id,
        model_scores.group_id,
        model_scores.model_id,
        model_scores.model_number,
        model_scores.is_server,
        model_scores.is_in_field,
        wanted.measure,
        wanted.value
    from wanted
    inner join model_scores using (experiment, unit, unit_id, model_id, segment_number)
    where model_scores.is_in_field or not model_scores.is_unrefined
