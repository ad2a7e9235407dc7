-- Which model is the best on each studied unit, and how do the top six, the servers and the humans do?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 2, 7, S2 and S3
-- grain: experiment, unit
-- version: 1
-- column group_code: The group with the best model; the lowest code on a tie.
-- column group_count: The groups that have a GDT_TS on the unit.
-- column gdt_ts: The best GDT_TS of any model.
-- column top_six_gdt_ts: The mean GDT_TS of the six best groups' best models, or of all if there are fewer.
-- column al0: The best AL0 of any model.
-- column server_gdt_ts: The best GDT_TS of a server.
-- column human_gdt_ts: The best GDT_TS of a human group.
-- column server_human_ratio: The best server GDT_TS over the best human one; NULL if a side sent nothing.
-- column top_six_places: The groups in the top six: more than six after a tie for the last place.
-- column server_places: The servers among them.

with ordered as (
    select
        *,
        row_number() over (partition by experiment, target, unit order by place, group_code) as seat
    from group_bests
)

select
    experiment,
    target,
    unit,
    category,
    is_open_to_all,
    count(*) as group_count,
    arg_min(group_code, seat) as group_code,
    arg_min(model_number, seat) as model_number,
    max(gdt_ts) as gdt_ts,
    sorted_mean(if(seat <= number_parameter('top_group_count'), gdt_ts, null)) as top_six_gdt_ts,
    max(al0) as al0,
    max(gdt_ts) filter (where is_server) as server_gdt_ts,
    max(gdt_ts) filter (where not is_server) as human_gdt_ts,
    server_gdt_ts / nullif(human_gdt_ts, 0) as server_human_ratio,
    count(*) filter (where is_top_six) as top_six_places,
    count(*) filter (where is_top_six and is_server) as server_places,
    arg_min(segment_number, seat) as segment_number,
    unit_id,
    arg_min(model_id, seat) as model_id
from ordered
group by experiment, target, unit, category, is_open_to_all, unit_id
