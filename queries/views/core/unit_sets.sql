-- Which units does each unit set hold, built in or loaded by the user?
-- grain: unit_set, experiment, unit
-- version: 1
-- column unit_set: The set's name: official, progress or one of the user's.

select
    'official' as unit_set,
    *
from official_units

union all

select
    'progress' as unit_set,
    *
from progress_units

union all

select
    unit_set_member.unit_set,
    units.*
from unit_set_member
inner join units using (unit_id)
