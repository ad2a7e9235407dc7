-- Which c0 + c1 x + c2 x^2 fits two lists best, by least squares? NULL with under three distinct x.
-- version: 1

create macro quadratic_fit(xs, ys) as (
    with pairs as (
        select
            unnest(xs)::double as fit_x,
            unnest(ys)::double as fit_y
    ),

    -- Sorted lists are summed in one order, so the last digit is the same on every run.
    points as (
        select
            list(fit_x order by fit_x, fit_y) as places,
            list(fit_y order by fit_x, fit_y) as heights
        from pairs
        where isfinite(fit_x) and isfinite(fit_y)
        having count(distinct fit_x) >= 3
    ),

    about_centre as (
        select
            list_avg(places) as x0,
            list_avg(heights) as y0,
            centred(places) as runs,
            centred(heights) as rises
        from points
    ),

    squared as (
        select
            *,
            list_transform(runs, lambda run: run * run) as squares,
            list_avg(squares) as spread,
            fit_slope(squares, runs) as skew
        from about_centre
    ),

    -- 1, run and bend are orthogonal, so each has a regression of its own and no large sums cancel.
    fitted as (
        select
            x0,
            list_transform(runs, lambda run: run * run - spread - skew * run) as bends,
            fit_slope(rises, bends) as curvature,
            fit_slope(rises, runs) - curvature * skew as slope,
            y0 - curvature * spread as height
        from squared
    )

    select
        {
            'c0': height - slope * x0 + curvature * x0 * x0,
            'c1': slope - 2 * curvature * x0,
            'c2': curvature
        }
    from fitted
)
