-- How many groups were in the top six on exactly so many free-modelling units, and how many would chance
--   put there?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 9, right
-- grain: experiment, hits
-- version: 1
-- column observed_groups: The groups with exactly that many places, of those that took part at all.
-- column expected_groups: The number expected by chance.

select
    experiment,
    hits,
    count(*) filter (where observed_hits = hits) as observed_groups,
    if(count(probability) = count(*), sorted_sum(probability), null) as expected_groups
from top_six_distribution
group by experiment, hits
