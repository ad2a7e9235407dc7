-- What is known of how recognisable each unit's fold was? A unit with no flag of its own takes its domain's,
--   and failing that its whole target's.
-- source: Marchler-Bauer and Bryant 1999, Figure 2 and Table 1
-- grain: experiment, unit
-- version: 1
-- column has_motif: Whether a curator flagged sequence motifs that gave the fold away.
-- column is_found_by_blast: Whether a curator flagged that plain BLAST found a template.
-- column is_new_fold: Whether the fold was new: as flagged, else if the category is FM or NF.

with flagged as (
    select
        unit.target_id,
        unit.domain_number,
        unit.kind,
        unit_flag.*
    from unit_flag
    inner join unit using (unit_id)
)

select
    units.experiment,
    units.unit,
    coalesce(own.has_motif, part.has_motif, whole.has_motif, false) as has_motif,
    coalesce(own.is_found_by_blast, part.is_found_by_blast, whole.is_found_by_blast, false)
        as is_found_by_blast,
    coalesce(own.is_new_fold, part.is_new_fold, whole.is_new_fold, units.category in ('FM', 'NF'), false)
        as is_new_fold,
    units.unit_id
from units
left join flagged as own on units.unit_id = own.unit_id
left join flagged as part
    on units.target_id = part.target_id and units.domain_number = part.domain_number and part.kind = 'domain'
left join flagged as whole on units.target_id = whole.target_id and whole.kind = 'chain'
