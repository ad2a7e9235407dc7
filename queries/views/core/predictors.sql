-- Which groups took part in each experiment?
-- grain: experiment, group_code
-- version: 1
-- column experiment: The experiment's name.
-- column group_code: The group's number as text, or its name if it has no number.
-- column group_name: The group's name, where known.
-- column is_server: Whether the group is a server. One that nothing marks as a server counts as human.
-- column is_in_field: Whether the group counts in analyses. A late entrant does only if the parameter
--   include_late_entrants says so, or if the experiment has no other kind of group.
-- column is_awaiting_number: Whether the group is known only by the name of its files, beside score tables of
--   numbered groups. It is probably one of those, so it stays out of the field until a group list says which.

with tabled as (
    select experiment_id
    from predictor_group
    where
        regexp_full_match(code, '\d+')
        and not is_late
        and experiment_id in (
            select source_file.experiment_id from source_file
            where source_file.kind = 'scores'
        )
),

awaiting as (
    select distinct group_id
    from predictor_group
    semi join tabled using (experiment_id)
    inner join model using (group_id)
    semi join model_segment using (model_id)
    where predictor_group.name is null and not regexp_full_match(code, '\d+') and not is_late
)

select
    experiment.name as experiment,
    predictor_group.code as group_code,
    coalesce(predictor_group.name, nullif(regexp_replace(predictor_group.code, '^\d+$', ''), ''))
        as group_name,
    coalesce(predictor_group.is_server, false) as is_server,
    predictor_group.is_late,
    awaiting.group_id is not null as is_awaiting_number,
    not is_awaiting_number and (
        not predictor_group.is_late
        or text_parameter('include_late_entrants')::boolean
        or bool_and(predictor_group.is_late) over (partition by experiment.experiment_id)
    ) as is_in_field,
    predictor_group.group_id
from predictor_group
inner join experiment on predictor_group.experiment_id = experiment.experiment_id
left join awaiting on predictor_group.group_id = awaiting.group_id
