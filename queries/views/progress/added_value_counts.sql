-- On how many units does the best model clearly go beyond the best template?
-- source: Kryshtafovych, Fidelis and Moult 2009, text to Figures 3, 4 and 6
-- grain: experiment, criterion
-- version: 1
-- column criterion: above_swali, clearly_above_swali, large_gain_over_naive or large_non_template_share.
-- column measure: The column of unit_progress that is tested.
-- column threshold: The value that it must exceed.
-- column unit_count: The units that have the measure.
-- column above_count: Those over the threshold.
-- column above_pct: Their share, in percent.

with criteria (criterion, measure, threshold) as (
    values
        ('above_swali', 'al0_of_swali_pct', 100),
        ('clearly_above_swali', 'al0_of_swali_pct', 100 + number_parameter('alignability_margin_pct')),
        ('large_gain_over_naive', 'gain_over_naive', number_parameter('naive_gain_margin')),
        ('large_non_template_share', 'non_template_pct', number_parameter('non_template_margin_pct'))
)

select
    progress_points.experiment,
    criteria.criterion,
    criteria.measure,
    criteria.threshold,
    count(*) as unit_count,
    count(*) filter (where round(progress_points.value, 9) > criteria.threshold) as above_count,
    100 * above_count / unit_count as above_pct
from progress_points
inner join criteria using (measure)
group by progress_points.experiment, criteria.criterion, criteria.measure, criteria.threshold
