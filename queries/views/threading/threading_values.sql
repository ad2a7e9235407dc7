-- What are the field's values of a list of measures on the ranking units? The list may name sf:
--   sf0 plus sf4 as a percentage of the model's length.
-- source: Marchler-Bauer and Bryant 1999, Figure 1
-- version: 1

create macro threading_values(listed_measures) as table
    with stored as (
        select * exclude (is_server, is_in_field)
        from model_values(list_concat(listed_measures, ['sf0', 'sf4', 'predicted_count']))
        semi join ranking_units using (unit_id)
        where is_in_field
    ),

    shift_shares as (
        select
            * exclude (measure, value),
            100 * (max(value) filter (where measure = 'sf0') + max(value) filter (where measure = 'sf4'))
            / nullif(max(value) filter (where measure = 'predicted_count'), 0) as share
        from stored
        where measure in ('sf0', 'sf4', 'predicted_count', 'sf')
        group by all
        -- An imported column named sf stands.
        having not bool_or(measure = 'sf')
    )

    select * from stored

    union all by name

    select
        * exclude (share),
        'sf' as measure,
        share as value
    from shift_shares
    where share is not null
