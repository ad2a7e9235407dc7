-- What is known of how recognisable each unit's fold was? What is said of a domain holds for its untrimmed
--   forms too, unless they have flags of their own.
-- source: Marchler-Bauer and Bryant 1999, Figure 2 and Table 1
-- grain: experiment, unit
-- version: 1
-- column has_motif: Whether a curator flagged sequence motifs that gave the fold away.
-- column is_found_by_blast: Whether a curator flagged that plain BLAST found a template.
-- column is_new_fold: Whether the fold was new: as flagged, else if the category is FM or NF.

with domain_flags as (
    select
        unit.target_id,
        unit.domain_number,
        unit_flag.* exclude (unit_id)
    from unit_flag
    inner join unit using (unit_id)
    where unit.kind = 'domain'
)

select
    units.experiment,
    units.unit,
    coalesce(own.has_motif, domain_flags.has_motif, false) as has_motif,
    coalesce(own.is_found_by_blast, domain_flags.is_found_by_blast, false) as is_found_by_blast,
    coalesce(own.is_new_fold, domain_flags.is_new_fold, units.category in ('FM', 'NF'), false) as is_new_fold,
    units.unit_id
from units
left join unit_flag as own using (unit_id)
left join domain_flags using (target_id, domain_number)
