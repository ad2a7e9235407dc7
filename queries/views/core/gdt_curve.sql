-- How much of a unit does each model superpose at each distance threshold?
-- grain: experiment, unit, group_code, model_number, is_unrefined, threshold
-- version: 1
-- column source: Where the counts came from: imported or computed.
-- column residue_pct: The count as a percentage of the unit's residues.

with imported as (
    select distinct
        unit_id,
        model_id,
        segment_number
    from superposition_count
    where run_id is null
)

select
    model_scores.experiment,
    model_scores.target,
    model_scores.unit,
    model_scores.group_code,
    model_scores.group_name,
    model_scores.model_number,
    counts.threshold,
    counts.residue_count,
    100 * counts.residue_count / counts.unit_length as residue_pct,
    if(counts.run_id is null, 'imported', 'computed') as source,
    model_scores.is_unrefined
from superposition_count as counts
inner join model_scores using (unit_id, model_id, segment_number)
left join imported using (unit_id, model_id, segment_number)
where counts.run_id is null or imported.unit_id is null
