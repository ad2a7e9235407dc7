-- What do the loaded models and templates give for the CASP8 paper's counts of value added to a template?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 3 to 6
-- grain: statistic, experiment, subject
-- version: 1

with counts as (
    select
        experiment,
        criterion as subject,
        above_count as added_value_count,
        above_pct as added_value_pct
    from added_value_counts
),

-- The paper's totals are over CASP1 to CASP8: a sum over fewer rounds would not be comparable.
totals as ( -- noqa: ST03
    select
        'all' as experiment,
        subject,
        sum(added_value_count) as added_value_count
    from counts
    where regexp_full_match(upper(counts.experiment), 'CASP[1-8]')
    group by subject
    having count(*) = 8
),

naive as ( -- noqa: ST03
    select
        experiment,
        measure || ' ' || category as subject,
        equals_or_beats_pct as equals_or_beats_naive_pct
    from naive_model_comparison
)

select * from as_statistics('counts')
union all
select * from as_statistics('totals')
union all
select * from as_statistics('naive')
