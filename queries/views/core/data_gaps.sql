-- What does each experiment lack that changes or holds back its results, and what would mend that?
-- grain: experiment, gap
-- version: 1
-- column gap: What is lacking.
-- column advice: The consequence, and the remedy.

with entered as (
    select
        target_id,
        experiment_id,
        target_id in (select model.target_id from model semi join model_segment using (model_id))
            as has_files,
        target_id in (select native.target_id from native semi join residue_mapping using (structure_id))
            as has_native
    from target
    where target_id in (select model.target_id from model)
),

gaps as (
    select
        experiment,
        'domain list' as gap,
        'with no domain list (`ingest domains`), every domain counts as evaluated and open to all' as advice
    from units
    left join domain using (target_id, domain_number)
    where unit_kind = 'domain'
    group by experiment
    having count(domain_id) = 0

    union all

    select
        experiment.name,
        'target kinds' as gap,
        'with no target types (`ingest targets`), every target counts as open to all groups' as advice
    from target
    inner join experiment using (experiment_id)
    group by experiment.name
    having count(target.kind) = 0 and bool_or(target.target_id in (select domain.target_id from domain))

    union all

    select
        experiment,
        'servers' as gap,
        'with no servers marked (`ingest groups --servers`), every group counts as human' as advice
    from predictors
    group by experiment
    having not bool_or(is_server) and bool_or(not is_late)

    union all

    select
        experiment,
        'group numbers' as gap,
        'until a group list (`ingest groups`) gives their numbers, analyses leave out ' || count(*)
        || ' of its groups, which may repeat numbered ones' as advice
    from predictors
    where is_awaiting_number
    group by experiment

    union all

    select
        experiment.name,
        'natives' as gap,
        'with no native (`ingest natives`), ' || count(*) || ' of its targets cannot be scored' as advice
    from entered
    inner join experiment using (experiment_id)
    where entered.has_files and not entered.has_native
    group by experiment.name
)

select * from gaps
