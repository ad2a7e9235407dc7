-- Was each group in the top six on free-modelling units more often than chance allows?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 9
-- grain: experiment, group_code
-- version: 1
-- column expected_hits: The places that chance would give the group, on average.
-- column p_value: The probability of at least its places by chance, not corrected for the number of groups.

select
    experiment,
    group_code,
    group_name,
    unit_count,
    observed_hits,
    sorted_sum(hits * probability) as expected_hits,
    -- Over the whole sum, which is 1 but for rounding, so that no p-value exceeds 1.
    sorted_sum(if(hits >= observed_hits, probability, null)) / sorted_sum(probability) as p_value
from top_six_distribution
group by experiment, group_code, group_name, unit_count, observed_hits
