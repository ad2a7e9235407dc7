-- Which units did the assessors evaluate? With no domain list, every single-digit domain counts, and in an
--   experiment with no domains at all, every whole chain.
-- grain: experiment, unit
-- version: 1

with candidates as (
    select
        units.*,
        domain.domain_id is not null as is_listed,
        bool_or(is_listed) over by_experiment as has_list,
        bool_or(units.unit_kind = 'domain') over by_experiment as has_domains
    from units
    left join domain on units.target_id = domain.target_id and units.domain_number = domain.domain_number
    window by_experiment as (partition by units.experiment_id)
)

select * exclude (is_listed, has_list, has_domains)
from candidates
where
    target_kind in ('all_groups', 'server_only')
    and unit_kind = if(has_domains, 'domain', 'chain')
    and case
        when has_list
            then
                is_listed
                and lower(coalesce(category, '')) not in ('multidom', 'fm-sp', 'not evaluated', 'cancelled')
        else coalesce(domain_number between 1 and 9, true)
    end
