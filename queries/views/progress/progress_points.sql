-- Which points does each scatter plot of the progress analysis have?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figures 2, 3, 4, 6, 7, S2 and S3
-- grain: experiment, measure, unit
-- version: 1
-- column measure: The column of unit_progress that is plotted.
-- column x_axis: What it is plotted against: relative_difficulty, or seq_id_pct for al0_of_swali_pct.
-- column x: The position on that axis; NULL if the unit has no template figures.
-- column value: The value of the measure.

select
    experiment,
    measure,
    unit,
    if(measure = 'al0_of_swali_pct', 'seq_id_pct', 'relative_difficulty') as x_axis,
    if(x_axis = 'seq_id_pct', seq_id_pct, relative_difficulty) as x,
    value
from unit_progress
unpivot (
    value for measure in (
        gdt_ts,
        top_six_gdt_ts,
        al0,
        al0_of_swali_pct,
        gain_over_naive,
        non_template_pct,
        non_template_placed_pct,
        server_human_ratio
    )
)
