-- How alike are a unit and its structural neighbours: the templates whose alignment is nearly the longest?
-- source: Marchler-Bauer and Bryant 1999, Figure 2 and Table 2
-- grain: unit_id
-- version: 1
-- column neighbour_count: The number of neighbours.
-- column coverage_pct: Mean percentage of the unit that a neighbour superposes on (SCFrac).
-- column seq_id_pct: Mean percentage of identical residues in those alignments (SC%Id).
-- column neighbour_rmsd: Their mean C-alpha RMSD, in angstroms (SCRms).
-- column conserved_contacts_pct: Mean percentage of the unit's contacts that a neighbour keeps.
-- column longest_length: The number of pairs in the longest alignment (BSCLen).
-- column longest_rmsd: That alignment's C-alpha RMSD, in angstroms (BSCRms).

with extents as (
    select
        *,
        -- Imported figures may lack the length, to which coverage is proportional.
        if(bool_and(aligned_length is not null) over (partition by unit_id), aligned_length, coverage_pct)
            as extent
    from template_matches
),

nearly_longest as (
    select *
    from extents
    qualify
        round(100 * extent, 6)
        >= round(number_parameter('neighbour_length_pct') * max(extent) over (partition by unit_id), 6)
)

select
    unit_id,
    count(*) as neighbour_count,
    round(avg(coverage_pct), 9) as coverage_pct,
    round(avg(seq_id_pct), 9) as seq_id_pct,
    round(avg(rmsd), 9) as neighbour_rmsd,
    round(avg(conserved_contacts_pct), 9) as conserved_contacts_pct,
    first(aligned_length order by extent desc, rmsd asc) as longest_length,
    first(rmsd order by extent desc, rmsd asc) as longest_rmsd
from nearly_longest
group by unit_id
