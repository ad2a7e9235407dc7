-- Does the choice of measure change the formula-1 ranking, and does it agree with the assessor's?
-- source: Marchler-Bauer and Bryant 1999, text on Table 1
-- grain: experiment, measure, other
-- version: 1

with ranked as ( -- noqa: ST03
    select * from formula1_standings
)

select * from rank_agreement('ranked')
