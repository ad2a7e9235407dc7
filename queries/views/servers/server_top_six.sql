-- How many of the top-six places go to servers, on the units open to all groups?
-- source: Kryshtafovych, Fidelis and Moult 2009, Server Performance
-- grain: experiment
-- version: 1
-- column unit_count: The studied units that are open to all groups and have scores.
-- column server_share_pct: The servers' share of all top-six places, in percent.
-- column units_with_server_pct: The share of units with a server in the top six, in percent.

select
    experiment,
    count(*) as unit_count,
    100 * sum(server_places) / nullif(sum(top_six_places), 0) as server_share_pct,
    100 * count(*) filter (where server_places > 0) / unit_count as units_with_server_pct
from unit_bests
where is_open_to_all
group by experiment
