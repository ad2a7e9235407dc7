-- How many groups, models, targets and trims are there, counted as the CASP8 paper counts them?
-- source: Kryshtafovych, Fidelis and Moult 2009, Introduction, Target Difficulty Analysis and Methods
-- grain: statistic, experiment, subject
-- version: 1

with field_models as (
    select
        predictors.experiment,
        predictors.is_server,
        model.*
    from model
    inner join predictors using (group_id)
    where predictors.is_in_field
),

field as ( -- noqa: ST03
    select
        experiment,
        'all' as subject,
        count(*) as model_count,
        count(distinct group_id) as group_count,
        count(distinct group_id) filter (where is_server) as server_count
    from field_models
    group by experiment
),

targets as ( -- noqa: ST03
    select
        experiment,
        'all' as subject,
        count(distinct target) filter (where is_open_to_all) as open_target_count,
        count(distinct target) filter (where not is_open_to_all) as server_only_target_count,
        count(*) as unit_count,
        count(*) filter (where is_open_to_all) as open_unit_count,
        count(*) filter (where category = text_parameter('chance_category')) as fm_unit_count,
        count(*) filter (where is_open_to_all and category = text_parameter('chance_category'))
            as open_fm_unit_count,
        count(*) filter (where is_open_to_all and category = 'TBM-HA') as open_high_accuracy_unit_count,
        count(distinct target) filter (where domain_number > 1) as split_target_count
    from studied_units
    group by experiment
),

trims as ( -- noqa: ST03
    select
        experiment,
        reason as subject,
        columns('^(target|sole|shared)_') as "trimmed_\0" -- noqa: RF05
    from trim_summary
),

parents as ( -- noqa: ST03
    select
        field_models.experiment,
        target.name || ' ' || split_part(model_parent.name, '_', 1) as subject,
        count(distinct field_models.model_id) as models_with_parent
    from model_parent
    inner join model_segment using (segment_id)
    inner join field_models using (model_id)
    inner join target using (target_id)
    group by all
)

select * from as_statistics('field')
union all
select * from as_statistics('targets')
union all
select * from as_statistics('trims')
union all
select * from as_statistics('parents')
