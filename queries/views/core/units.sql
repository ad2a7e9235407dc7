-- Which units are there, and what kind of target is each part of?
-- grain: experiment, unit
-- version: 1
-- column experiment: The experiment's name.
-- column target: The target's name.
-- column unit: The unit's name.
-- column unit_kind: domain, untrimmed, ordered or chain.
-- column target_kind: all_groups, server_only, refinement, assisted or cancelled.
-- column is_open_to_all: Whether human groups, and not only servers, were asked to predict the target.
-- column ranges: The unit's target positions; NULL for a whole chain or a domain that no list defines.
-- column range_length: The number of positions in the ranges.

with extents as (
    select
        unit_id,
        string_agg(first_position || '-' || last_position, ',' order by first_position) as ranges,
        sum(last_position - first_position + 1)::integer as range_length
    from unit_segment
    group by unit_id
)

select
    experiment.name as experiment,
    target.name as target,
    unit.name as unit,
    unit.kind as unit_kind,
    unit.domain_number,
    domain.category,
    case
        when target.is_cancelled then 'cancelled'
        when target.kind is not null then target.kind
        when regexp_matches(target.name, '^T?R\d{3}') then 'refinement'
        else 'all_groups'
    end as target_kind,
    target_kind = 'all_groups' as is_open_to_all,
    extents.ranges,
    extents.range_length,
    experiment.experiment_id,
    target.target_id,
    unit.unit_id
from unit
inner join target on unit.target_id = target.target_id
inner join experiment on target.experiment_id = experiment.experiment_id
left join domain on unit.target_id = domain.target_id and unit.domain_number = domain.domain_number
left join extents on unit.unit_id = extents.unit_id
