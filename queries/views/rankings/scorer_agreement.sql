-- How well do computed values agree with imported ones, wherever there are both?
-- grain: experiment, measure
-- version: 1
-- column n: The number of values compared.
-- column bias: The mean of computed less imported.
-- column mean_error: The mean absolute difference.
-- column worst_error: The largest absolute difference.
-- column r: Pearson's correlation; NULL if either side is constant.

select
    experiment,
    measure,
    count(*) as n,
    sorted_mean(difference) as bias,
    sorted_mean(abs(difference)) as mean_error,
    max(abs(difference)) as worst_error,
    pearson_r(imported, computed) as r
from scorer_differences
group by experiment, measure
