-- What does each model of the field score by the CASP2 and CASP3 measures of threading accuracy?
-- source: Marchler-Bauer and Bryant 1999, Figure 1
-- grain: unit_id, model_id
-- version: 1
-- column sf: Residues aligned to within 4 positions (sf0 + sf4), as a percentage of the model's length.
-- column asp4: Pairs within 4 positions of the reference alignment, as a percentage of the model's length.
-- column cspc: Percentage of the model's contacts that the native has.
-- column rmsd: The model's C-alpha RMSD, in angstroms.
-- column predicted_count: The model's length on the unit.
-- column predicted_pct: That length as a percentage of the unit's.

select
    unit_id,
    group_id,
    model_id,
    model_number,
    max(value) filter (where measure = 'sf') as sf,
    max(value) filter (where measure = 'asp4') as asp4,
    max(value) filter (where measure = 'cspc') as cspc,
    max(value) filter (where measure = 'rmsd') as rmsd,
    max(value) filter (where measure = 'predicted_count')::integer as predicted_count,
    max(value) filter (where measure = 'predicted_pct') as predicted_pct
from threading_values(['sf', 'asp4', 'cspc', 'rmsd', 'predicted_pct'])
group by all
