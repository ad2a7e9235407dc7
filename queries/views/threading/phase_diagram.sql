-- Where does each unit lie by structural and sequence similarity to known folds, and how hard is it?
-- source: Marchler-Bauer and Bryant 1999, Figure 2
-- grain: experiment, unit
-- version: 1
-- column difficulty_class: easy, medium, hard or impossible; NULL with no template figures, or if BLAST
--   found a template.
-- column has_correct_fold: Whether any model of the field has the unit's fold; NULL if none was judged.

with recognised as (
    select
        fold_calls.unit_id,
        bool_or(fold_calls.has_correct_fold) as has_correct_fold
    from fold_calls
    inner join model using (model_id)
    inner join predictors using (group_id)
    where predictors.is_in_field
    group by fold_calls.unit_id
)

select
    flags.experiment,
    flags.unit,
    if(
        flags.is_found_by_blast,
        null,
        phase_class(
            flags.has_motif, recognised.has_correct_fold, figures.conserved_contacts_pct, figures.coverage_pct
        )
    ) as difficulty_class,
    figures.* exclude (unit_id),
    flags.has_motif,
    flags.is_found_by_blast,
    recognised.has_correct_fold,
    flags.unit_id
from unit_flags as flags
left join structural_neighbours as figures using (unit_id)
left join recognised using (unit_id)
