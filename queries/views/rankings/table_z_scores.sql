-- What are the GDT_TS z-scores of each unit's table?
-- grain: experiment, unit, group_code, model_number
-- version: 1

select * from table_z('gdt_ts')
