-- Was each model built on a template similar to its unit: one that an imported reference alignment pairs
--   with the target, or whose TM-score is that of a correct fold? No row if no parent was compared.
-- source: Marchler-Bauer and Bryant 1999, Figure 1
-- grain: unit_id, model_id
-- version: 1
-- column has_similar_parent: Whether a parent that the model names is similar to the unit.

with templates as (
    select
        unit_id,
        template as name,
        tm_score >= number_parameter('correct_fold_tm_score') as is_similar
    from template_matches
    where tm_score is not null

    union all

    select distinct
        unit.unit_id,
        reference_pair.template_name as name,
        true as is_similar
    from reference_pair
    inner join unit using (target_id)
)

select
    unit.unit_id,
    model.model_id,
    bool_or(templates.is_similar) as has_similar_parent
from model_parent
inner join model_segment using (segment_id)
inner join model using (model_id)
inner join unit using (target_id)
inner join templates
    on
        unit.unit_id = templates.unit_id
        -- A name with no chain stands for any chain of its entry.
        and split_part(model_parent.name, '_', 1) = split_part(templates.name, '_', 1)
        and (starts_with(model_parent.name, templates.name) or starts_with(templates.name, model_parent.name))
group by unit.unit_id, model.model_id
