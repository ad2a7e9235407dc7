-- How close does the best server model come to the best human model, on each unit open to all groups?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 7
-- grain: experiment, unit
-- version: 1
-- column ratio: The best server GDT_TS over the best human one; NULL if a side sent nothing.

select
    unit_bests.experiment,
    unit_bests.target,
    unit_bests.unit,
    unit_bests.server_gdt_ts,
    unit_bests.human_gdt_ts,
    unit_bests.server_human_ratio as ratio,
    difficulty_ranks.relative_difficulty
from unit_bests
inner join difficulty_ranks using (unit_id)
where unit_bests.is_open_to_all
