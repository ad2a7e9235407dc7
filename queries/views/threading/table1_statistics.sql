-- What do we compute for the numbers of the CASP3 paper's Table 1? From a loaded CASP3 if it has standings,
--   else from the printed letters.
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- grain: statistic, experiment, subject
-- version: 1
-- column statistic: What is counted or measured, named as in printed_statistic.
-- column subject: The group, class, measure or subset that it is about, or all.
-- column value: The computed value.

with loaded as (
    select * from formula1_standings
    where experiment = 'CASP3'
),

ranked as (
    select * from loaded

    union all by name

    select *
    from printed_formula1
    anti join loaded using (measure)
)

select
    unnest(['fold_points', 'accuracy_points']) as statistic,
    experiment,
    group_code as subject,
    unnest([fold_points, accuracy_points])::double as value
from ranked
where measure = 'cspc'

union all

select
    'leaders_shared_with_' || other as statistic,
    experiment,
    measure as subject,
    shared_leaders as value
from rank_agreement('ranked')
