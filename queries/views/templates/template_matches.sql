-- How well does each template that may count match its unit? Imported figures stand before computed ones.
-- source: Kryshtafovych, Fidelis and Moult 2009, Methods
-- grain: unit_id, template_id
-- version: 1
-- column coverage_pct: Unit residues matched in order within 5 A, in percent.
-- column seq_id_pct: Identical residues among the matched pairs, in percent.
-- column swali_pct: Unit residues matched in order within 3.8 A, in percent.
-- column aligned_length: The number of matched pairs.
-- column rmsd: C-alpha RMSD of the matched pairs, in angstroms.
-- column tm_score: The template's TM-score by the unit's length, from 0 to 1.
-- column conserved_contacts_pct: Native contacts that the template keeps, in percent.
-- column source: Where the coverage came from: imported or computed.
-- column coverage_rank: The template's place among the unit's, most coverage first, ties broken by name.

with figures as (
    select
        unit_id,
        template_id,
        official_first(coverage_pct, run_id is null) as coverage_pct,
        official_first(seq_id_pct, run_id is null) as seq_id_pct,
        official_first(swali_pct, run_id is null) as swali_pct,
        official_first(aligned_length, run_id is null) as aligned_length,
        official_first(rmsd, run_id is null) as rmsd,
        official_first(tm_score, run_id is null) as tm_score,
        official_first(conserved_contacts_pct, run_id is null) as conserved_contacts_pct,
        if(bool_or(run_id is null), 'imported', 'computed') as source
    from template_match
    group by unit_id, template_id
)

select
    units.experiment,
    units.unit,
    unit_templates.template,
    figures.coverage_pct,
    figures.seq_id_pct,
    figures.swali_pct,
    figures.aligned_length,
    figures.rmsd,
    figures.tm_score,
    figures.conserved_contacts_pct,
    figures.source,
    row_number() over (
        partition by figures.unit_id
        order by figures.coverage_pct desc, unit_templates.template asc, figures.template_id asc
    ) as coverage_rank,
    unit_templates.is_undated,
    figures.unit_id,
    figures.template_id
from figures
inner join unit_templates using (unit_id, template_id)
inner join units on figures.unit_id = units.unit_id
