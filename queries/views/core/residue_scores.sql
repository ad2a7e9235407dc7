-- How well does each model place each residue? Filled by caspdb score --per-residue.
-- grain: experiment, unit, group_code, model_number, is_unrefined, position
-- version: 1

select
    model_scores.experiment,
    model_scores.target,
    model_scores.unit,
    model_scores.group_code,
    model_scores.model_number,
    residue_score.position,
    residue_score.deviation,
    residue_score.lddt,
    model_scores.is_unrefined
from residue_score
inner join model_scores using (unit_id, model_id, segment_number)
