-- Which c0 + c1 x + c2 x^2 fits two lists best, by least squares? NULL with under three distinct x.
-- version: 1

create macro quadratic_fit(xs, ys) as (
    with pairs as (
        select
            unnest(xs)::double as fit_x,
            unnest(ys)::double as fit_y
    ),

    centred as (
        select
            fit_y,
            avg(fit_x) over () as centre,
            fit_x - centre as run
        from pairs
        where isfinite(fit_x) and isfinite(fit_y)
    ),

    -- 1, run and bend are orthogonal, so each has a regression of its own and no large sums cancel.
    orthogonal as (
        select
            *,
            regr_intercept(run * run, run) over () as spread,
            regr_slope(run * run, run) over () as skew,
            run * run - spread - skew * run as bend
        from centred
    ),

    about_centre as (
        select
            any_value(centre) as x0,
            regr_slope(fit_y, bend) as curvature,
            regr_slope(fit_y, run) - curvature * any_value(skew) as slope,
            regr_intercept(fit_y, run) - curvature * any_value(spread) as height
        from orthogonal
        having count(distinct run) >= 3
    )

    select { 'c0': height - slope * x0 + curvature * x0 * x0, 'c1': slope - 2 * curvature * x0, 'c2': curvature }
    from about_centre
)
