-- Which form of each official domain does the progress analysis use? The untrimmed one, except that
--   disorder trims stay, and so do all trims of a multi-domain target with a free-modelling domain.
-- source: Kryshtafovych, Fidelis and Moult 2009, Domains
-- grain: experiment, unit
-- version: 1

with domains as (
    select
        target_id,
        domain_number,
        count(*) over by_target > 1 and bool_or(category = 'FM') over by_target as keeps_all_trims
    from official_units
    window by_target as (partition by target_id)
)

select units.*
from domains
inner join units
    on domains.target_id = units.target_id and domains.domain_number is not distinct from units.domain_number
inner join unit on units.unit_id = unit.unit_id
where if(domains.keeps_all_trims, units.unit_kind = 'domain', unit.is_cut_for_disorder_only)
