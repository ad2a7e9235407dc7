-- What are the values of a list of measures? These are the rows of measure_values, less superseded drafts,
--   but the other measures are dropped before any work is done on them.
-- version: 1
-- column is_in_field: Whether the group counts in analyses; false for a late entrant.

create macro model_values(wanted_measures) as table
    with wanted as (
        select
            unit_id,
            model_id,
            segment_number,
            measure,
            official_first(value, is_imported) as value
        from stored_values
        where measure in (select unnest(wanted_measures))
        group by all
    )

    select
        model_scores.unit_id,
        model_scores.group_id,
        model_scores.model_id,
        model_scores.model_number,
        model_scores.is_server,
        model_scores.is_in_field,
        wanted.measure,
        wanted.value
    from wanted
    inner join model_scores using (unit_id, model_id, segment_number)
    where model_scores.is_in_field or not model_scores.is_unrefined
