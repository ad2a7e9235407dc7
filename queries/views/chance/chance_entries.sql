-- Which groups took part on each free-modelling unit, where top-six places are compared with chance?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 9
-- grain: experiment, unit, group_code
-- version: 1

select
    experiment,
    unit,
    group_code,
    group_name,
    model_count,
    is_top_six,
    unit_id
from group_bests
where category = text_parameter('chance_category')
