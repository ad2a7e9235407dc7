-- Which templates may count for each unit? Those loaded for its target or for the whole experiment, unless
--   released after the deadline or taken from the target's own PDB entry.
-- source: Kryshtafovych, Fidelis and Moult 2009, Methods
-- grain: unit_id, template_id
-- version: 1
-- column template: The template's name.
-- column is_undated: Whether the release date or the deadline is unknown, so that the template counts
--   although it may have come too late.

with served_targets as (
    select
        template_id,
        target_id
    from template
    where target_id is not null

    union all

    select
        template.template_id,
        target.target_id
    from template
    inner join target using (experiment_id)
    where template.target_id is null
)

select
    unit.unit_id,
    template.template_id,
    template.name as template,
    template.release_date,
    template.release_date is null or target.deadline is null as is_undated
from unit
inner join target on unit.target_id = target.target_id
inner join served_targets on unit.target_id = served_targets.target_id
inner join template on served_targets.template_id = template.template_id
where
    coalesce(template.release_date <= target.deadline, true)
    and coalesce(template.pdb_code != target.pdb_code, true)
