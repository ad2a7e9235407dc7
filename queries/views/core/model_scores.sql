-- What does each model score on each unit? Its segment with the best GDT_TS stands for it, and
--   an imported GDT_TS before any computed one.
-- grain: experiment, unit, group_code, model_number, is_unrefined
-- version: 1
-- column is_in_field: Whether the model counts in analyses: its group does, and it is not an unrefined
--   version of a model that was also sent refined.

with best_segments as (
    select *
    from segment_scores
    qualify row_number() over (
        partition by model_id, unit_id, experiment, target, unit
        order by source = 'imported' and gdt_ts is not null desc, gdt_ts desc, segment_number asc
    ) = 1
),

superseded as (
    select draft.model_id
    from model as draft
    inner join model as refined using (target_id, group_id, model_number)
    where draft.is_unrefined and not refined.is_unrefined
)

select
    best_segments.experiment,
    best_segments.target,
    best_segments.unit,
    predictors.group_code,
    predictors.group_name,
    predictors.is_server,
    model.model_number,
    best_segments.source,
    best_segments.gdt_ts,
    best_segments.gdt_ha,
    best_segments.rmsd,
    best_segments.tm_score,
    best_segments.lddt,
    best_segments.lddt_ca,
    best_segments.al0,
    best_segments.al4,
    best_segments.cspc,
    best_segments.segment_number,
    model.is_unrefined,
    predictors.is_in_field and superseded.model_id is null as is_in_field,
    best_segments.unit_id,
    model.group_id,
    model.model_id
from best_segments
inner join model on best_segments.model_id = model.model_id
inner join predictors on model.group_id = predictors.group_id
left join superseded on model.model_id = superseded.model_id
