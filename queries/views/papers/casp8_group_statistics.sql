-- What do the loaded scores give for the CASP8 paper's numbers on servers, model selection and chance?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 7 to 9
-- grain: statistic, experiment, subject
-- version: 1

with servers as ( -- noqa: ST03
    select
        experiment,
        'all' as subject,
        server_share_pct,
        units_with_server_pct
    from server_top_six
),

ratios as (
    select
        *,
        relative_difficulty > median(relative_difficulty) over (partition by experiment) as is_harder
    from server_human_ratio
),

subject_ratios as ( -- noqa: ST03
    select
        ratios.experiment,
        subjects.subject,
        sorted_mean(ratios.ratio) as server_human_ratio
    from ratios
    cross join
        unnest([domain_name(ratios.unit), if(ratios.is_harder, 'harder half', null)]) as subjects (subject)
    where subjects.subject is not null
    group by all
),

selectors as ( -- noqa: ST03
    select
        experiment,
        cohort as subject,
        max(first_is_best_pct) as best_selection_pct,
        min(first_is_best_pct) as worst_selection_pct,
        max(best_to_first_ratio) as worst_best_to_first_ratio,
        count(*) filter (where best_to_first_ratio > number_parameter('selection_poor_ratio'))
            as poor_selector_count
    from model_selection
    group by experiment, cohort
),

beyond_chance as ( -- noqa: ST03
    select
        experiment,
        'all' as subject,
        sum((p_value < 1 - number_parameter('progress_confidence_level'))::integer) as groups_beyond_chance
    from group_top_six
    group by experiment
),

places as ( -- noqa: ST03
    select
        experiment,
        hits::varchar as subject,
        observed_groups as groups_with_top_six_places
    from top_six_chance
)

select * from as_statistics('servers')
union all
select * from as_statistics('subject_ratios')
union all
select * from as_statistics('selectors')
union all
select * from as_statistics('beyond_chance')
union all
select * from as_statistics('places')
