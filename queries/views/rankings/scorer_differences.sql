-- How far is each computed value from the imported one for the same model segment and unit?
-- grain: experiment, unit, group_code, model_number, is_unrefined, segment_number, measure
-- version: 1
-- column imported: The imported value.
-- column computed: The computed value.
-- column difference: Computed less imported.

with pairs as (
    select
        unit_id,
        model_id,
        segment_number,
        measure,
        theirs.value as imported,
        ours.value as computed
    from stored_values as ours
    inner join stored_values as theirs using (unit_id, model_id, segment_number, measure)
    where theirs.is_imported and not ours.is_imported
)

select
    units.experiment,
    units.unit,
    predictors.group_code,
    model.model_number,
    model.is_unrefined,
    pairs.segment_number,
    pairs.measure,
    pairs.imported,
    pairs.computed,
    pairs.computed - pairs.imported as difference
from pairs
inner join units using (unit_id)
inner join model using (model_id)
inner join predictors using (group_id)
