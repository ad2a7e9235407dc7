-- Which values are there for each model segment, imported or computed, GDT_TS and GDT_HA included?
-- grain: unit_id, model_id, segment_number, measure, is_imported
-- version: 1

with stated as (
    select
        experiment,
        target,
        unit,
        unit_id,
        model_id,
        segment_number,
        run_id is null as is_imported,
        measure,
        value
    from score
    inner join units using (unit_id)
),

derived as (
    select
        * exclude (gdt_ts, gdt_ha),
        unnest(['gdt_ts', 'gdt_ha']) as measure,
        unnest([gdt_ts, gdt_ha]) as value
    from gdt_totals
)

select * from stated

union all by name

select * from derived
where value is not null
