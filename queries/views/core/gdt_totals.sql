-- What GDT_TS and GDT_HA do the superposition counts give? Each is NULL where a table or report states it.
-- source: Kryshtafovych, Fidelis and Moult 2009, Methods
-- grain: unit_id, model_id, segment_number, is_imported
-- version: 1
-- column is_imported: Whether the values come from a file, and not from a scoring run.
-- column gdt_ts: Mean percentage of residues superposable within 1, 2, 4 and 8 A.
-- column gdt_ha: Mean percentage of residues superposable within 0.5, 1, 2 and 4 A.

with reports as (
    select * from superposition_count
    where run_id is null
),

stated as (
    select
        unit_id,
        model_id,
        segment_number,
        true as is_imported,
        bool_or(measure = 'gdt_ts') as has_gdt_ts,
        bool_or(measure = 'gdt_ha') as has_gdt_ha
    from score
    semi join reports using (unit_id, model_id, segment_number)
    where run_id is null
    group by all
),

-- Names are joined before grouping, here and downstream, so that a filter on them reaches the table.
totals as (
    select
        experiment,
        target,
        unit,
        unit_id,
        model_id,
        segment_number,
        run_id is null as is_imported,
        -- Whole numbers until the last step, so that equal counts give exactly equal scores.
        25 * sum(if(threshold >= 1, residue_count, 0)) / any_value(unit_length) as gdt_ts,
        25 * sum(if(threshold <= 4, residue_count, 0)) / any_value(unit_length) as gdt_ha
    from superposition_count
    inner join units using (unit_id)
    where threshold in (0.5, 1, 2, 4, 8)
    group by all
)

select totals.* replace (if(has_gdt_ts, null, gdt_ts) as gdt_ts, if(has_gdt_ha, null, gdt_ha) as gdt_ha)
from totals
left join stated using (unit_id, model_id, segment_number, is_imported)
