-- How does CASP3's accuracy measure compare with CASP2's, for each model that is not a fragment?
-- source: Marchler-Bauer and Bryant 1999, Figure 1
-- grain: experiment, unit, group_code, model_number
-- version: 1
-- column is_similar: Whether the model's parent is similar to the unit (a large dot). If no parent was
--   compared, whether the model itself has the correct fold.

select
    scores.experiment,
    scores.unit,
    predictors.group_code,
    scores.model_number,
    scores.sf,
    scores.asp4,
    scores.cspc,
    coalesce(parent_calls.has_similar_parent, fold_calls.has_correct_fold, false) as is_similar,
    unit_flags.is_found_by_blast,
    scores.unit_id,
    scores.model_id
from threading_scores as scores
inner join unit_flags using (unit_id)
inner join predictors using (group_id)
left join parent_calls using (unit_id, model_id)
left join fold_calls using (unit_id, model_id)
where scores.sf is not null and scores.predicted_pct >= number_parameter('fragment_pct')
