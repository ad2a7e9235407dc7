-- How often is the best model at least as good as the best copy of a template?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 5
-- grain: experiment, measure, category
-- version: 1
-- column measure: gdt_ts or al0.
-- column category: all, or TBM for every category with TBM in its name.
-- column unit_count: The units where both models have the measure.
-- column equals_or_beats_pct: The share of them where the best model is no worse, in percent.
-- column beats_pct: The share where it is better, in percent.

with margins as (
    select
        experiment,
        if(category like '%TBM%', ['all', 'TBM'], ['all']) as categories,
        unnest(['gdt_ts', 'al0']) as measure,
        -- Official scores have two decimals: beyond them, equal counts of residues would differ.
        unnest([round(gdt_ts - naive_gdt_ts, 2), round(al0 - naive_al0, 2)]) as margin
    from unit_progress
)

select
    margins.experiment,
    margins.measure,
    counted.category,
    count(*) as unit_count,
    100 * count(*) filter (where margins.margin >= 0) / unit_count as equals_or_beats_pct,
    100 * count(*) filter (where margins.margin > 0) / unit_count as beats_pct
from margins
cross join unnest(margins.categories) as counted (category)
where margins.margin is not null
group by margins.experiment, margins.measure, counted.category
