-- What do we compute for each number that the CASP3 paper prints? Correlations come for every experiment.
-- source: Marchler-Bauer and Bryant 1999
-- grain: statistic, experiment, subject
-- version: 1

select * from table1_statistics

union all

select * from table2_statistics

union all

select
    'sf_' || measure || '_r' as statistic,
    experiment,
    subset as subject,
    r as value
from measure_correlation
