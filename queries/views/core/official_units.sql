-- Which units did the assessors evaluate? With no domain list, every single-digit domain counts.
-- grain: experiment, unit
-- version: 1

with listed_experiments as (
    select distinct target.experiment_id
    from domain
    inner join target using (target_id)
)

select units.*
from units
left join domain on units.target_id = domain.target_id and units.domain_number = domain.domain_number
where
    units.unit_kind = 'domain'
    and units.target_kind in ('all_groups', 'server_only')
    and if(
        units.experiment_id in (select listed_experiments.experiment_id from listed_experiments),
        domain.domain_id is not null
        and lower(coalesce(units.category, '')) not in ('multidom', 'fm-sp', 'not evaluated', 'cancelled'),
        units.domain_number between 1 and 9
    )
