-- What chance of the top six does each group have on each free-modelling unit, if six distinct groups are
--   drawn, weighted by the models that they sent?
-- source: Kryshtafovych, Fidelis and Moult 2009, Figure 9
-- grain: experiment, unit, group_code
-- version: 1
-- column probability: The exact probability that the group is drawn.

with entries as materialized (
    select * from chance_entries
),

weight_classes as materialized ( -- noqa: ST03
    select
        unit_id as pool,
        number_parameter('top_group_count')::bigint as draws,
        model_count as weight,
        count(*) as members
    from entries
    group by unit_id, model_count
)

select
    entries.*,
    chances.probability
from entries
left join draw_chances('weight_classes') as chances
    on entries.unit_id = chances.pool and entries.model_count = chances.weight
