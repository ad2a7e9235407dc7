-- Which groups took part in each experiment?
-- grain: experiment, group_code
-- version: 1
-- column experiment: The experiment's name.
-- column group_code: The group's number as text, or its name if it has no number.
-- column group_name: The group's name, where known.
-- column is_server: Whether the group is a server. One that nothing marks as a server counts as human.
-- column is_in_field: Whether the group counts in analyses. A late entrant does only if the parameter
--   include_late_entrants says so, or if the experiment has no other kind of group.

select
    experiment.name as experiment,
    predictor_group.code as group_code,
    coalesce(predictor_group.name, nullif(regexp_replace(predictor_group.code, '^\d+$', ''), ''))
        as group_name,
    coalesce(predictor_group.is_server, false) as is_server,
    predictor_group.is_late,
    not predictor_group.is_late
    or text_parameter('include_late_entrants')::boolean
    or bool_and(predictor_group.is_late) over (partition by experiment.experiment_id) as is_in_field,
    predictor_group.group_id
from predictor_group
inner join experiment on predictor_group.experiment_id = experiment.experiment_id
