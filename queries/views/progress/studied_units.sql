-- Which units do the CASP8 paper's analyses run on? Those of the set that progress_unit_set names.
-- grain: experiment, unit
-- version: 1

select * exclude (unit_set)
from unit_sets
where unit_set = text_parameter('progress_unit_set')
