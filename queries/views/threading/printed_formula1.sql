-- What standings do the letters of the CASP3 paper's Table 1 give, by the logic of formula1_standings?
-- source: Marchler-Bauer and Bryant 1999, Table 1
-- grain: experiment, measure, group_code
-- version: 1
-- column experiment: The round: CASP3.
-- column measure: The measure that the letters were given by: cspc.
-- column printed_position: The row's place in the printed table.
-- column printed_fold_points: Fold points, as printed.
-- column printed_accuracy_points: Accuracy points, as printed.

with grid as ( -- noqa: ST03
    select
        'CASP3' as experiment,
        'cspc' as measure,
        group_code,
        unnest(string_split(concat(superfamily_letters, fold_letters, new_fold_letters), '')) as letter
    from printed_standing
)

select
    points.*,
    printed_standing.group_name,
    printed_standing.assessor_rank,
    printed_standing.position as printed_position,
    printed_standing.fold_points as printed_fold_points,
    printed_standing.accuracy_points as printed_accuracy_points
from formula1_table('grid') as points
inner join printed_standing using (group_code)
