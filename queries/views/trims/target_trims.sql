-- How many residues did the assessors trim from each target, for each reason and in all?
-- source: Kryshtafovych, Fidelis and Moult 2009, Methods, Domains
-- grain: experiment, target, reason
-- version: 1
-- column experiment: The experiment's name.
-- column target: The target's name.
-- column reason: Why they were trimmed, or all.
-- column residue_count: The residues trimmed for the reason, each counted once.
-- column is_sole_reason: Whether none of them was also trimmed for another reason; NULL for all.

with positions as (
    select distinct
        target_id,
        reason,
        unnest(generate_series(first_position, last_position)) as target_position
    from residue_trim
),

reasons as (
    select
        target_id,
        target_position,
        count(*) = 1 as has_one_reason,
        unnest(list_distinct(list(reason) || ['all'])) as reason
    from positions
    group by target_id, target_position
)

select
    experiment.name as experiment,
    target.name as target,
    reasons.reason,
    count(*) as residue_count,
    if(reasons.reason = 'all', null, bool_and(reasons.has_one_reason)) as is_sole_reason
from reasons
inner join target using (target_id)
inner join experiment using (experiment_id)
group by experiment.name, target.name, reasons.reason
