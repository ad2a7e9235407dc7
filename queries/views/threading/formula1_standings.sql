-- How do groups stand in formula-1 points, by each measure?
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- grain: experiment, measure, group_code
-- version: 1
-- column assessor_rank: The group's place in the assessor's own ranking, if imported (MR).

with grid as ( -- noqa: ST03
    select * from formula1_letters
)

select
    experiment,
    points.measure,
    points.rank,
    group_code,
    predictors.group_name,
    points.fold_points,
    points.accuracy_points,
    points.letters,
    assessor_rank.rank as assessor_rank
from formula1_table('grid') as points
inner join predictors using (experiment, group_code)
left join assessor_rank using (group_id)
