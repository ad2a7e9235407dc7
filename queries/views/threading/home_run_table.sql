-- How many groups were accurate on a unit, what were its neighbours, and which model was best?
-- source: Marchler-Bauer and Bryant 1999, Table 2 and Figure 2
-- grain: experiment, rule, unit
-- version: 1
-- column unit_length: Positions in the unit (Size).
-- column best_group_code: The group of the model with the best CSpc. Of equals, the longer model is taken.
-- column best_model_number: That model's number.
-- column best_length: Its length on the unit (BMLen).
-- column best_rmsd: Its C-alpha RMSD, in angstroms (BMRms).
-- column best_cspc: Its contact specificity, in percent (BMCSpc).

with best_models as (
    select
        scores.experiment,
        scores.unit,
        predictors.group_code as best_group_code,
        scores.model_number as best_model_number,
        scores.predicted_count as best_length,
        scores.rmsd as best_rmsd,
        scores.cspc as best_cspc
    from threading_scores as scores
    inner join predictors using (group_id)
    where scores.cspc is not null
    qualify row_number() over (
        partition by scores.experiment, scores.unit
        order by best_cspc desc, best_length desc, best_group_code asc, best_model_number asc
    ) = 1
)

select
    counts.experiment,
    counts.rule,
    counts.unit,
    counts.difficulty_class,
    coalesce(units.range_length, if(units.unit_kind = 'chain', length(target.sequence), null)) as unit_length,
    counts.accurate_groups,
    figures.neighbour_rmsd,
    figures.coverage_pct,
    figures.seq_id_pct,
    figures.longest_length,
    figures.longest_rmsd,
    best_models.* exclude (experiment, unit)
from home_run_counts as counts
inner join units using (unit_id)
inner join target using (target_id)
left join structural_neighbours as figures using (unit_id)
left join best_models on counts.experiment = best_models.experiment and counts.unit = best_models.unit
