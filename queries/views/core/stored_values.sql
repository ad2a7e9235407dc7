-- Which values are there for each model segment, imported or computed, GDT_TS and GDT_HA included?
-- grain: unit_id, model_id, segment_number, measure, is_imported
-- version: 1

with derived as (
    select
        unit_id,
        model_id,
        segment_number,
        is_imported,
        unnest(['gdt_ts', 'gdt_ha']) as measure,
        unnest([gdt_ts, gdt_ha]) as value
    from gdt_totals
),

-- A raw LGA report gives both the counts and GDT_TS itself.
stated as (
    select
        unit_id,
        model_id,
        segment_number,
        true as is_imported,
        measure
    from score
    where run_id is null and measure in ('gdt_ts', 'gdt_ha')
)

select
    unit_id,
    model_id,
    segment_number,
    run_id is null as is_imported,
    measure,
    value
from score

union all

select derived.*
from derived
anti join stated using (unit_id, model_id, segment_number, is_imported, measure)
