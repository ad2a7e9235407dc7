-- What does each segment of a model score on a unit, taking imported values before computed ones?
-- grain: unit_id, model_id, segment_number
-- version: 1
-- column source: Where GDT_TS came from (failing that, the other values): imported or computed.
-- column gdt_ts: Mean percentage of residues superposable within 1, 2, 4 and 8 A.
-- column gdt_ha: Mean percentage of residues superposable within 0.5, 1, 2 and 4 A.
-- column rmsd: C-alpha RMSD over all paired residues, in angstroms.
-- column tm_score: TM-score by the unit's length, from 0 to 1.
-- column lddt: All-atom lDDT, from 0 to 1.
-- column lddt_ca: lDDT of C-alphas alone, from 0 to 1.
-- column al0: Percentage of residues aligned exactly.
-- column al4: Percentage of residues aligned to within 4 positions.
-- column cspc: Percentage of the model's contacts that the native has.

with by_origin as (
    select
        experiment,
        target,
        unit,
        unit_id,
        model_id,
        segment_number,
        run_id is null as is_imported,
        any_value(value) filter (where measure = 'gdt_ts') as gdt_ts,
        any_value(value) filter (where measure = 'gdt_ha') as gdt_ha,
        any_value(value) filter (where measure = 'rmsd') as rmsd,
        any_value(value) filter (where measure = 'tm_score') as tm_score,
        any_value(value) filter (where measure = 'lddt') as lddt,
        any_value(value) filter (where measure = 'lddt_ca') as lddt_ca,
        any_value(value) filter (where measure = 'al0') as al0,
        any_value(value) filter (where measure = 'al4') as al4,
        any_value(value) filter (where measure = 'cspc') as cspc
    from score
    inner join units using (unit_id)
    group by all

    union all by name

    select * from gdt_totals
)

select
    experiment,
    target,
    unit,
    unit_id,
    model_id,
    segment_number,
    if(
        coalesce(bool_or(is_imported) filter (where by_origin.gdt_ts is not null), bool_or(is_imported)),
        'imported',
        'computed'
    ) as source,
    official_first(gdt_ts, is_imported) as gdt_ts,
    official_first(gdt_ha, is_imported) as gdt_ha,
    official_first(rmsd, is_imported) as rmsd,
    official_first(tm_score, is_imported) as tm_score,
    official_first(lddt, is_imported) as lddt,
    official_first(lddt_ca, is_imported) as lddt_ca,
    official_first(al0, is_imported) as al0,
    official_first(al4, is_imported) as al4,
    official_first(cspc, is_imported) as cspc
from by_origin
group by experiment, target, unit, unit_id, model_id, segment_number
