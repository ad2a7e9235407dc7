-- How much better is each experiment than the one before, at equal difficulty? The two share one quadratic
--   in difficulty, over the range that both cover, and the gain is the step between them.
-- grain: experiment, measure
-- version: 1
-- column unit_count: The later experiment's units in the shared range.
-- column previous_unit_count: The previous experiment's units in it.
-- column raw_gain: The difference of the means over all units, with no regard to difficulty.
-- column gain: The gain at equal difficulty, on the measure's scale; NULL if the units cannot separate it
--   from difficulty.
-- column standard_error: The gain's standard error, by ordinary least squares.
-- column gain_low: The low end of the confidence interval, at the parameter progress_confidence_level.
-- column gain_high: The high end of the confidence interval.
-- column p_value: The two-sided probability of so large a gain or loss if there were none.

with series as (
    select
        experiment,
        previous_experiment,
        measure,
        count(*) filter (where is_in_shared_range and is_later) as unit_count,
        count(*) filter (where is_in_shared_range and not is_later) as previous_unit_count,
        sorted_mean(if(is_later, value, null)) - sorted_mean(if(is_later, null, value)) as raw_gain,
        list(x order by is_later, unit) filter (where is_in_shared_range) as xs,
        list(value order by is_later, unit) filter (where is_in_shared_range) as ys,
        list(is_later::double order by is_later, unit) filter (where is_in_shared_range) as steps
    from progress_pairs
    group by experiment, previous_experiment, measure
),

fitted as (
    select
        *,
        quadratic_fit(xs, ys) as value_fit,
        quadratic_fit(xs, steps) as step_fit
    from series
),

-- With difficulty taken out of both, the slope of value on step is the step's coefficient in the joint fit.
residuals as (
    select
        experiment,
        measure,
        unnest(ys) - quadratic_at(value_fit, unnest(xs)) as value_left,
        unnest(steps) - quadratic_at(step_fit, unnest(xs)) as step_left
    from fitted
),

slopes as (
    select
        experiment,
        measure,
        -- The joint fit has four coefficients.
        nullif(greatest(count(*) - 4, 0), 0) as freedom,
        regr_sxx(value_left, step_left) as step_squares,
        regr_slope(value_left, step_left) as slope,
        greatest(regr_syy(value_left, step_left) - slope * slope * step_squares, 0) as error_squares
    from residuals
    group by experiment, measure
    having round(step_squares, 9) > 0
),

estimates as (
    select
        experiment,
        measure,
        freedom,
        -- Rounded, so that the rounding error of a perfect fit is never a significant gain.
        round(slope, 9) as gain,
        round(sqrt(error_squares / freedom / step_squares), 9) as standard_error,
        t_quantile((1 + number_parameter('progress_confidence_level')) / 2, freedom) as critical_t
    from slopes
)

select
    series.experiment,
    series.previous_experiment,
    series.measure,
    series.unit_count,
    series.previous_unit_count,
    series.raw_gain,
    estimates.gain,
    estimates.standard_error,
    estimates.gain - estimates.critical_t * estimates.standard_error as gain_low,
    estimates.gain + estimates.critical_t * estimates.standard_error as gain_high,
    t_p_value(estimates.gain / nullif(estimates.standard_error, 0), estimates.freedom) as p_value
from series
left join estimates using (experiment, measure)
