-- Which is each unit's best template? The one of most coverage, unless another comes close and has
--   clearly more sequence identity.
-- source: Kryshtafovych, Fidelis and Moult 2009, Methods
-- grain: experiment, unit
-- version: 1
-- column is_chosen_for_identity: Whether it displaced a template of more coverage.

with compared as (
    select
        *,
        -- Rounded, so that 63.1 - 60.1 is 3.
        round(first_value(coverage_pct) over by_coverage - coverage_pct, 9) as coverage_lost,
        round(seq_id_pct - first_value(seq_id_pct) over by_coverage, 9) as identity_gained
    from template_matches
    window by_coverage as (
        partition by experiment, unit, unit_id order by coverage_pct desc, seq_id_pct desc
    )
)

select
    experiment,
    unit,
    template,
    coverage_pct,
    seq_id_pct,
    swali_pct,
    coverage_lost > 0 as is_chosen_for_identity,
    is_undated,
    source,
    unit_id,
    template_id
from compared
where
    coverage_lost = 0
    or (
        coverage_lost < number_parameter('template_coverage_margin')
        and identity_gained >= number_parameter('template_identity_margin')
    )
qualify row_number() over (
    partition by experiment, unit, unit_id order by seq_id_pct desc, coverage_rank asc
) = 1
