-- How hard were each experiment's targets as a whole, and those of each kind?
-- source: Kryshtafovych, Fidelis and Moult 2009, inset of Figure 1, and Figure S1
-- grain: experiment, target_kind
-- version: 1
-- column target_kind: The kind of target, or all.
-- column unit_count: The studied units.
-- column measured_unit_count: Those whose best template has a coverage and an identity. The means are theirs.
-- column mean_coverage_pct: The mean coverage by the best template.
-- column mean_seq_id_pct: The mean sequence identity to the best template.
-- column difficulty: 200 / (mean coverage + mean identity) - 1. It is 0 if every target has a perfect copy.

with by_kind as (
    select
        experiment,
        unnest(['all', target_kind]) as target_kind,
        coverage_pct,
        seq_id_pct
    from difficulty_ranks
)

select
    experiment,
    target_kind,
    count(*) as unit_count,
    count(seq_id_pct) as measured_unit_count,
    sorted_mean(if(seq_id_pct is null, null, coverage_pct)) as mean_coverage_pct,
    sorted_mean(seq_id_pct) as mean_seq_id_pct,
    200 / nullif(mean_coverage_pct + mean_seq_id_pct, 0) - 1 as difficulty
from by_kind
group by experiment, target_kind
