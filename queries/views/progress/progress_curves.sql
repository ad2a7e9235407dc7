-- Where does each trend line run? 51 evenly spaced points, over the range of its own data only.
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 2, 3, 4, 6, 7, S2 and S3
-- grain: experiment, measure, step
-- version: 1
-- column step: The point's place along the line, from 0.
-- column x: The position on the axis that x_axis names.
-- column value: The fitted value there.

select
    fits.experiment,
    fits.measure,
    fits.x_axis,
    steps.step,
    fits.min_x + (fits.max_x - fits.min_x) * steps.step / 50 as x,
    if(
        fits.shape = 'log',
        fits.c0 + fits.c1 * ln(x),
        quadratic_at({ 'c0': fits.c0, 'c1': fits.c1, 'c2': fits.c2 }, x)
    ) as value
from progress_fits as fits
cross join generate_series(0, 50) as steps (step)
where fits.c0 is not null
