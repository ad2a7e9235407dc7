-- What are the field's values of some measures on the ranking units? Each model has a list of measures and a
--   list of figures, for figure_for. They end in sf: sf0 plus sf4 as a percentage of the model's length.
-- source: Marchler-Bauer and Bryant 1999, Figure 1
-- version: 1

create macro threading_values(listed_measures) as table
    with stored as (
        select
            * exclude (is_server, is_in_field, measure, value),
            list(measure) as measures,
            list(value) as figures,
            100 * (max(if(measure = 'sf0', value, null)) + max(if(measure = 'sf4', value, null)))
            / nullif(max(if(measure = 'predicted_count', value, null)), 0) as sf
        from model_values(list_concat(listed_measures, ['sf0', 'sf4', 'predicted_count']))
        semi join ranking_units using (unit_id)
        where is_in_field
        group by all
    )

    select
        * exclude (measures, figures, sf),
        -- An imported column named sf comes earlier, and so stands.
        list_append(measures, 'sf') as measures,
        list_append(figures, sf) as figures
    from stored
