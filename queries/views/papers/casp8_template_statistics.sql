-- What do the loaded templates give for the CASP8 paper's statements about target difficulty?
-- source: Kryshtafovych, Fidelis and Moult 2009, Target Difficulty Analysis and Methods
-- grain: statistic, experiment, subject
-- version: 1

with measured as (
    select
        *,
        category = text_parameter('chance_category') as is_fm,
        coverage_pct < number_parameter('low_coverage_pct') as has_low_coverage,
        coverage_pct > number_parameter('typical_coverage_pct')
        and seq_id_pct < number_parameter('typical_identity_pct') as is_typical
    from difficulty_ranks
    where coverage_pct is not null
),

rounds as ( -- noqa: ST03
    select
        experiment,
        'all' as subject,
        min(coverage_pct) as min_coverage_pct,
        100 * avg(is_typical::integer) as typical_unit_pct,
        min(coverage_pct) filter (where is_fm) as fm_min_coverage_pct,
        max(seq_id_pct) filter (where is_fm) as fm_max_seq_id_pct,
        sum(has_low_coverage::integer) filter (where is_fm) as fm_low_coverage_count,
        sum(is_chosen_for_identity::integer) as chosen_for_identity_count
    from measured
    group by experiment
),

-- Two forms of one domain may be in a user's set: the shorter name stands.
domains as ( -- noqa: ST03
    select
        experiment,
        domain_name(unit) as subject,
        arg_min(coverage_pct, unit) as best_template_coverage_pct,
        arg_min(seq_id_pct, unit) as best_template_seq_id_pct
    from measured
    group by all
),

-- The paper speaks of the longest form of a domain, and once of the trimmed one.
pairs as ( -- noqa: ST03
    select
        experiment,
        domain_name(unit) || ' ' || template as subject,
        arg_max(coverage_pct, (unit, template_id)) as template_coverage_pct,
        arg_max(seq_id_pct, (unit, template_id)) as template_seq_id_pct,
        max(coverage_pct) filter (where unit = domain_name(unit)) as trimmed_template_coverage_pct,
        max(seq_id_pct) filter (where unit = domain_name(unit)) as trimmed_template_seq_id_pct
    from template_matches
    group by all
)

select * from as_statistics('rounds')
union all
select * from as_statistics('domains')
union all
select * from as_statistics('pairs')
