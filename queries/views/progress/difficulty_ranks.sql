-- Where does each studied unit rank by its best template's coverage and identity, among the
--   experiments of its difficulty_pool?
-- source: Kryshtafovych, Fidelis and Moult 2009, Difficulty Scale
-- grain: experiment, unit
-- version: 1
-- column coverage_pct: Unit residues that the best template matches in order within 5 A, in percent.
-- column seq_id_pct: Identical residues among those pairs, in percent.
-- column template: The best template's name.
-- column rank_by_coverage: Rank in the pool, from 1 for the most coverage. Ties take their mean rank.
-- column rank_by_identity: Rank in the pool, from 1 for the most identity. Ties take their mean rank.
-- column relative_difficulty: The mean of the two ranks: larger is harder. NULL if a figure is missing or the
--   experiment is not in the parameter difficulty_experiments.

with figures as (
    select
        studied_units.*,
        best_template.template,
        best_template.coverage_pct,
        best_template.seq_id_pct,
        best_template.swali_pct,
        best_template.is_chosen_for_identity,
        best_template.is_undated,
        best_template.template_id,
        round(best_template.coverage_pct, 9) as coverage,
        round(best_template.seq_id_pct, 9) as identity_pct,
        if(best_template.seq_id_pct is null, null, difficulty_pool(studied_units.experiment)) as pool
    from studied_units
    left join best_template using (unit_id)
)

select
    experiment,
    target,
    unit,
    target_kind,
    category,
    template,
    coverage_pct,
    seq_id_pct,
    swali_pct,
    if(pool is null, null, (rank() over by_coverage + count(*) over by_coverage) / 2) as rank_by_coverage,
    if(pool is null, null, (rank() over by_identity + count(*) over by_identity) / 2) as rank_by_identity,
    (rank_by_coverage + rank_by_identity) / 2 as relative_difficulty,
    is_chosen_for_identity,
    is_undated,
    unit_id,
    template_id
from figures
-- A running count includes ties, so it is the last rank of a tie, as rank() is the first.
window
    by_coverage as (partition by pool order by coverage desc),
    by_identity as (partition by pool order by identity_pct desc)
