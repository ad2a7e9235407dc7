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
    experiment,
    unit,
    unit_id,
    group_id,
    model_id,
    model_number,
    figure_for('sf', measures, figures) as sf,
    figure_for('asp4', measures, figures) as asp4,
    figure_for('cspc', measures, figures) as cspc,
    figure_for('rmsd', measures, figures) as rmsd,
    figure_for('predicted_count', measures, figures)::integer as predicted_count,
    figure_for('predicted_pct', measures, figures) as predicted_pct
from threading_values(['sf', 'asp4', 'cspc', 'rmsd', 'predicted_pct'])
