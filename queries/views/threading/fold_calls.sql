-- Does each model have its unit's fold? On a unit with verdicts on the field, only if the assessor said so.
--   On any other, if a segment's TM-score is high enough. A model that neither judges has no row.
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- grain: unit_id, model_id
-- version: 1
-- column has_correct_fold: Whether the model has the unit's fold.

with segments as (
    select
        unit_id,
        model_id,
        official_first(value, run_id is null) as tm_score
    from score
    where measure = 'tm_score'
    group by unit_id, model_id, segment_number
),

assessed as (
    select distinct fold_verdict.unit_id
    from fold_verdict
    inner join model using (model_id)
    inner join predictors using (group_id)
    where predictors.is_in_field
),

calls as (
    select
        unit_id,
        model_id,
        is_correct as has_correct_fold
    from fold_verdict

    union all

    select
        segments.unit_id,
        segments.model_id,
        assessed.unit_id is null
        and segments.tm_score >= number_parameter('correct_fold_tm_score') as has_correct_fold
    from segments
    left join assessed using (unit_id)
)

select
    unit_id,
    model_id,
    bool_or(has_correct_fold) as has_correct_fold
from calls
group by unit_id, model_id
