-- What is each group's best on each studied unit, and is it among the top six?
-- source: Kryshtafovych, Fidelis and Moult 2009, Server Performance
-- grain: experiment, unit, group_code
-- version: 1
-- column model_count: The group's models that have a GDT_TS on the unit.
-- column model_number: The number of the best model; the lowest on a tie.
-- column gdt_ts: The best GDT_TS of the group's models.
-- column al0: The best AL0 of the group's models, whichever has it.
-- column place: The group's rank on the unit by best GDT_TS. Ties share a rank.
-- column is_top_six: Whether the place is within the parameter top_group_count.

with bests as (
    select
        target,
        unit,
        unit_id,
        group_id,
        count(*) as model_count,
        max({ 'gdt_ts': gdt_ts, 'earliness': -model_number, 'model_id': model_id, 'segment': segment_number })
            as best,
        max(al0) as al0
    from model_scores
    where is_in_field and gdt_ts is not null
    group by all
)

select
    studied_units.experiment,
    bests.target,
    bests.unit,
    studied_units.category,
    studied_units.is_open_to_all,
    predictors.group_code,
    predictors.group_name,
    predictors.is_server,
    bests.model_count,
    -bests.best['earliness'] as model_number,
    bests.best['gdt_ts'] as gdt_ts,
    bests.al0,
    rank() over (
        partition by studied_units.experiment, bests.target, bests.unit order by round(gdt_ts, 9) desc
    ) as place,
    place <= number_parameter('top_group_count') as is_top_six,
    bests.best['segment'] as segment_number,
    bests.unit_id,
    bests.group_id,
    bests.best['model_id'] as model_id
from bests
inner join studied_units using (unit_id)
inner join predictors using (group_id)
