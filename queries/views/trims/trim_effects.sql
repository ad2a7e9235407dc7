-- What does trimming do to the scores of each trimmed domain, over the models scored both ways?
-- source: Kryshtafovych, Fidelis and Moult 2009, Domains
-- grain: experiment, unit
-- version: 1
-- column unit: The trimmed unit.
-- column trimmed_count: The positions that the untrimmed unit has beyond it.
-- column model_count: The models with a GDT_TS on both units.
-- column mean_gdt_ts_change: The mean of trimmed less untrimmed GDT_TS.
-- column min_gdt_ts_change: The least such change.
-- column max_gdt_ts_change: The greatest such change.
-- column best_gdt_ts: The best GDT_TS on the trimmed unit.
-- column best_untrimmed_gdt_ts: The best GDT_TS on the untrimmed unit.
-- column is_best_model_kept: Whether some model is best, or tied for best, both ways.

with forms as (
    select
        trimmed.experiment,
        trimmed.target,
        trimmed.unit,
        untrimmed.range_length - trimmed.range_length as trimmed_count,
        unnest([trimmed.unit_id, untrimmed.unit_id]) as unit_id,
        unnest([true, false]) as is_trimmed
    from units as trimmed
    inner join units as untrimmed using (target_id, domain_number)
    where trimmed.unit_kind = 'domain' and untrimmed.unit_kind = 'untrimmed'
),

both_ways as (
    select
        forms.experiment,
        forms.target,
        forms.unit,
        forms.trimmed_count,
        model_scores.model_id,
        max(model_scores.gdt_ts) filter (where forms.is_trimmed) as with_trims,
        max(model_scores.gdt_ts) filter (where not forms.is_trimmed) as without_trims
    from forms
    inner join model_scores using (unit_id)
    where model_scores.is_in_field
    group by all
    having count(model_scores.gdt_ts) = 2
)

select
    experiment,
    target,
    unit,
    trimmed_count,
    count(*) as model_count,
    sorted_mean(with_trims - without_trims) as mean_gdt_ts_change,
    min(with_trims - without_trims) as min_gdt_ts_change,
    max(with_trims - without_trims) as max_gdt_ts_change,
    max(with_trims) as best_gdt_ts,
    max(without_trims) as best_untrimmed_gdt_ts,
    arg_max(without_trims, (with_trims, without_trims)) = max(without_trims) as is_best_model_kept
from both_ways
group by experiment, target, unit, trimmed_count
