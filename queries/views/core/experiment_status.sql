-- What has been loaded and scored for each experiment?
-- grain: experiment
-- version: 1
-- column experiment: The experiment's name.
-- column targets: Targets known.
-- column official_units: Units that the assessors evaluated.
-- column natives: Targets with a native that is mapped onto them.
-- column templates: Templates, with or without coordinates.
-- column groups: Groups known.
-- column models: Models known, from files or from score tables.
-- column with_files: Models whose files are loaded.
-- column unmapped: Of those, the ones that wait for a sequence, native or parent, or that do not fit it.
-- column computed: Models that caspdb has scored on some unit.
-- column imported: Models with imported scores.
-- column rejected: Inputs that were turned away; the view rejections says why.

with models as (
    select
        target.experiment_id,
        count(*) as models,
        count_if(model.model_id in (select model_id from model_segment)) as with_files,
        count_if(model.model_id in (
            select model_id from model_segment
            anti join residue_mapping using (structure_id)
        )) as unmapped,
        count_if(model.model_id in (select model_id from scoring_receipt)) as computed,
        count_if(model.model_id in (
            select model_id from score
            where run_id is null
        )) as imported
    from model
    inner join target using (target_id)
    group by all
),

things as (
    select
        experiment_id,
        'target' as kind
    from target
    union all
    select
        experiment_id,
        'unit' as kind
    from official_units
    union all
    select
        experiment_id,
        'native' as kind
    from target
    where target_id in (select native.target_id from native inner join residue_mapping using (structure_id))
    union all
    select
        experiment_id,
        'template' as kind
    from template
    union all
    select
        experiment_id,
        'group' as kind
    from predictor_group
    union all
    select
        experiment_id,
        'rejection' as kind
    from rejection
)

select
    experiment.name as experiment,
    experiment.ordinal,
    count(*) filter (where things.kind = 'target') as targets,
    count(*) filter (where things.kind = 'unit') as official_units,
    count(*) filter (where things.kind = 'native') as natives,
    count(*) filter (where things.kind = 'template') as templates,
    count(*) filter (where things.kind = 'group') as groups,
    coalesce(any_value(models.models), 0) as models,
    coalesce(any_value(models.with_files), 0)::bigint as with_files,
    coalesce(any_value(models.unmapped), 0)::bigint as unmapped,
    coalesce(any_value(models.computed), 0)::bigint as computed,
    coalesce(any_value(models.imported), 0)::bigint as imported,
    count(*) filter (where things.kind = 'rejection') as rejected
from experiment
left join things using (experiment_id)
left join models using (experiment_id)
group by experiment.name, experiment.ordinal
