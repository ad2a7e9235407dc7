-- Which c0 + c1 ln x fits two lists best, by least squares? NULL with under two distinct positive x.
-- version: 1

create macro log_fit(xs, ys) as (
    with pairs as (
        select
            unnest(xs)::double as fit_x,
            unnest(ys)::double as fit_y
    ),

    logged as (
        select
            fit_y,
            ln(if(fit_x > 0, fit_x, null)) as log_x
        from pairs
    ),

    points as (
        select
            list(log_x order by log_x, fit_y) as places,
            list(fit_y order by log_x, fit_y) as heights
        from logged
        where isfinite(log_x) and isfinite(fit_y)
        having count(distinct log_x) >= 2
    ),

    fitted as (
        select
            *,
            fit_slope(centred(heights), centred(places)) as slope
        from points
    )

    select { 'c0': list_avg(heights) - slope * list_avg(places), 'c1': slope }
    from fitted
)
