-- Which form of each official domain does the progress analysis use? The untrimmed one, except that
--   disorder trims stay, and so do all trims of a multi-domain target with a free-modelling domain.
--   A domain keeps its trims too if fewer groups of the field have scores without them.
-- source: Kryshtafovych, Fidelis and Moult 2009, Domains
-- grain: experiment, unit
-- version: 1

with domains as (
    select
        target_id,
        domain_number,
        unit_id as official_id,
        count(*) over by_target > 1 and bool_or(category = 'FM') over by_target as keeps_all_trims
    from official_units
    window by_target as (partition by target_id)
),

forms as (
    select
        domains.official_id,
        unit.unit_id as wanted_id
    from domains
    inner join unit
        on
            domains.target_id = unit.target_id
            and domains.domain_number is not distinct from unit.domain_number
    where if(domains.keeps_all_trims, unit.kind = 'domain', unit.is_cut_for_disorder_only)
),

results as (
    select
        unit_id,
        model_id
    from score
    union all
    select
        unit_id,
        model_id
    from scoring_receipt
),

scored as (
    select
        results.unit_id,
        count(distinct model.group_id) as group_count
    from results
    inner join model using (model_id)
    inner join predictors using (group_id)
    where
        predictors.is_in_field and results.unit_id in (
            select unnest([forms.official_id, forms.wanted_id]) from forms
            where forms.official_id != forms.wanted_id
        )
    group by results.unit_id
)

select * from units
where unit_id in (
    select if(official.group_count > coalesce(wanted.group_count, 0), forms.official_id, forms.wanted_id)
    from forms
    left join scored as official on forms.official_id = official.unit_id
    left join scored as wanted on forms.wanted_id = wanted.unit_id
)
