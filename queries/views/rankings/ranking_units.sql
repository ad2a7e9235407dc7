-- Which units do rankings and the CASP3 paper's analyses run on?
-- grain: experiment, unit
-- version: 1

select * exclude (unit_set)
from unit_sets
where unit_set = text_parameter('ranking_unit_set')
