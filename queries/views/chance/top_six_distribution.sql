-- How likely is each number of top-six places on free-modelling units for each group, by chance alone?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 9
-- grain: experiment, group_code, hits
-- version: 1
-- column hits: A number of top-six places, from 0 to the experiment's number of such units.
-- column probability: The probability of exactly that many.
-- column unit_count: The units that the group took part on.
-- column observed_hits: The places that the group did win.

with odds as (
    select
        *,
        count(distinct unit_id) over (partition by experiment) as most_hits
    from top_six_odds
),

-- Units are drawn independently, so each in turn either leaves the count as it is or adds one.
convolved as (
    select
        experiment,
        group_code,
        group_name,
        most_hits,
        count(*) as unit_count,
        count(*) filter (where is_top_six) as observed_hits,
        list_reduce( -- noqa: PRS
            list([1 - probability, probability] order by unit),
            lambda so_far, draw: list_transform(
                [0] || so_far,
                lambda one_fewer, i: one_fewer * draw[2] + if(i > len(so_far), 0, so_far[i]) * draw[1]
            )
        ) as probabilities
    from odds
    group by experiment, group_code, group_name, most_hits
)

select
    experiment,
    group_code,
    group_name,
    unnest(range(most_hits + 1)) as hits,
    -- Zero beyond the group's own units, or NULL like the rest if a pool was too large to compute.
    coalesce(probabilities[hits + 1], 0 * probabilities[1]) as probability,
    unit_count,
    observed_hits
from convolved
