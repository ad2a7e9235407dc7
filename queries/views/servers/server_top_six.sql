-- How many of the top-six places go to servers, on the units open to all groups?
-- source: Kryshtafovych, Fidelis and Moult 2009, Server Performance
-- grain: experiment
-- version: 1
-- column unit_count: The studied units that are open to all groups and have scores.
-- column server_share_pct: The servers' share of all top-six places, in percent; NULL if no group
--   with a score is known to be a server.
-- column units_with_server_pct: The share of units with a server in the top six, in percent; NULL likewise.

with counts as (
    select
        experiment,
        count(*) as unit_count,
        count(server_gdt_ts) > 0 as has_servers,
        sum(server_places) as server_places,
        sum(top_six_places) as places,
        count(*) filter (where unit_bests.server_places > 0) as units_with_server
    from unit_bests
    where is_open_to_all
    group by experiment
)

select
    experiment,
    unit_count,
    if(has_servers, 100 * server_places / places, null) as server_share_pct,
    if(has_servers, 100 * units_with_server / unit_count, null) as units_with_server_pct
from counts
