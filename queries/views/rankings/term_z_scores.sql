-- What is each entry's ranking z-score? The field's outliers are set aside, its mean and SD are taken again,
--   and everyone is scored against those, outliers and late entrants too.
-- grain: formula, measure, cohort, model_choice, unit_id, group_id
-- version: 1
-- column z: The z-score, before any floor. Larger is better.
-- column field_measures: The formula's measures that the field has on the unit.

with fields as (
    select
        experiment,
        formula,
        cohort,
        model_choice,
        unit,
        unit_id,
        measure,
        list({ 'group_id': group_id, 'is_in_field': is_in_field, 'merit': merit }) as entries,
        -- Sorted, so that sums do not depend on the order of loading.
        list_sort(list(merit) filter (where is_in_field)) as merits
    from ranking_entries
    group by all
),

first_pass as (
    select
        *,
        list_avg(merits) + number_parameter('outlier_z') * list_stddev_pop(merits) as least_kept
    from fields
    where merits is not null
),

second_pass as (
    select
        * exclude (merits, least_kept),
        list_filter(merits, lambda merit: round(merit - least_kept, 9) >= 0) as kept,
        list_avg(kept) as mean,
        list_stddev_pop(kept) as sd,
        list_sort(list(measure) over (partition by experiment, formula, cohort, model_choice, unit))
            as field_measures
    from first_pass
),

scored as (
    select
        * exclude (entries, kept),
        unnest(entries) as entry
    from second_pass
)

select
    * exclude (mean, sd, entry),
    entry.group_id,
    entry.is_in_field,
    entry.merit,
    z_score(entry.merit, mean, sd) as z
from scored
