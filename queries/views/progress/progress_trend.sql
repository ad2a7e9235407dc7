-- How does the accuracy of each experiment's best models fall with relative difficulty x?
--   As c0 + c1 x + c2 x^2.
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 2, S2 and S3
-- grain: experiment, measure
-- version: 1
-- column measure: gdt_ts or al0 (the best of any model), or top_six_gdt_ts (the mean of the top six).
-- column c1: The coefficient of x.
-- column c2: The coefficient of x^2.

select
    experiment,
    measure,
    c0,
    c1,
    c2,
    point_count
from progress_fits
where measure in ('gdt_ts', 'top_six_gdt_ts', 'al0')
