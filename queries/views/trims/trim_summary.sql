-- How many targets and residues did the assessors trim in each experiment, by reason?
-- source: Kryshtafovych, Fidelis and Moult 2009, Methods, Domains
-- grain: experiment, reason
-- version: 1
-- column target_count: The targets trimmed for the reason.
-- column target_pct: Their number as a percentage of the targets that were evaluated or trimmed.
-- column sole_target_count: The targets where none of those residues had another reason too.
-- column sole_residue_count: The residues that those targets lost for the reason.
-- column sole_long_count: Those of the targets that lost at least the parameter long_trim_residues.
-- column shared_target_count: The targets where some of those residues had another reason too.
-- column shared_residue_count: The residues that those targets lost for the reason.
-- column shared_long_count: Those of the targets that lost at least the parameter long_trim_residues.

with assessed as (
    select
        experiment,
        target
    from official_units

    union distinct

    select
        experiment,
        target
    from target_trims
),

totals as (
    select
        experiment,
        count(*) as assessed_count
    from assessed
    group by experiment
),

trims as (
    select
        *,
        residue_count >= number_parameter('long_trim_residues') as is_long
    from target_trims
)

select
    trims.experiment,
    trims.reason,
    count(*) as target_count,
    100 * count(*) / totals.assessed_count as target_pct,
    sum(trims.residue_count)::bigint as residue_count,
    sum(trims.is_sole_reason::integer)::bigint as sole_target_count,
    sum(trims.is_sole_reason::integer * trims.residue_count)::bigint as sole_residue_count,
    sum(trims.is_sole_reason::integer * trims.is_long::integer)::bigint as sole_long_count,
    sum((not trims.is_sole_reason)::integer)::bigint as shared_target_count,
    sum((not trims.is_sole_reason)::integer * trims.residue_count)::bigint as shared_residue_count,
    sum((not trims.is_sole_reason)::integer * trims.is_long::integer)::bigint as shared_long_count
from trims
inner join totals using (experiment)
group by trims.experiment, trims.reason, totals.assessed_count
