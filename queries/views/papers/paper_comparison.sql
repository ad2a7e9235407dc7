-- How does each number that the papers print compare with the same statistic of the loaded data?
-- source: Kryshtafovych, Fidelis and Moult 2009; Marchler-Bauer and Bryant 1999
-- grain: paper, statistic, experiment, subject
-- version: 1
-- column printed: The value in the paper.
-- column computed: The value from what is loaded; NULL where the data is absent.
-- column difference: Computed less printed.

with casp8 as (
    select * from casp8_field_statistics
    union all
    select * from casp8_template_statistics
    union all
    select * from casp8_added_value_statistics
    union all
    select * from casp8_group_statistics
),

ours as (
    select
        'CASP8' as paper,
        *
    from casp8

    union all

    select
        'CASP3' as paper,
        *
    from casp3_statistics
)

select
    printed.paper,
    printed.location,
    printed.statistic,
    printed.experiment,
    printed.subject,
    printed.qualifier,
    printed.value as printed,
    ours.value as computed,
    ours.value - printed.value as difference
from printed_statistic as printed
left join ours
    on
        printed.paper = ours.paper
        and printed.statistic = ours.statistic
        and upper(printed.experiment) = upper(ours.experiment)
        and printed.subject = ours.subject
