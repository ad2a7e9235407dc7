-- Which trend line goes through each experiment's points? A quadratic in difficulty, or a line in the
--   logarithm of identity.
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 2, 3, 4, 6, 7, S2 and S3
-- grain: experiment, measure
-- version: 1
-- column shape: quadratic, for c0 + c1 x + c2 x^2, or log, for c0 + c1 ln x.
-- column point_count: The points that the fit rests on.
-- column min_x: The least x among them.
-- column max_x: The greatest x among them.
-- column c0: The constant term; NULL with too few distinct x.
-- column c1: The coefficient of x, or of ln x in a log fit.
-- column c2: The coefficient of x^2; NULL in a log fit.

with series as (
    select
        experiment,
        measure,
        x_axis,
        if(x_axis = 'seq_id_pct', 'log', 'quadratic') as shape,
        list(x order by unit) filter (where x > 0) as xs,
        list(value order by unit) filter (where x > 0) as ys
    from progress_points
    group by experiment, measure, x_axis
),

fitted as (
    select
        *,
        quadratic_fit(xs, ys) as parabola,
        log_fit(xs, ys) as logarithm
    from series
)

select
    experiment,
    measure,
    x_axis,
    shape,
    coalesce(len(xs), 0) as point_count,
    list_min(xs) as min_x,
    list_max(xs) as max_x,
    if(shape = 'log', logarithm['c0'], parabola['c0']) as c0,
    if(shape = 'log', logarithm['c1'], parabola['c1']) as c1,
    if(shape = 'log', null, parabola['c2']) as c2
from fitted
