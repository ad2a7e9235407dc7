-- Does each model pass a test of each home-run rule? A model that lacks what the tests need has no row.
-- source: Marchler-Bauer and Bryant 1999, text on Figure 2
-- grain: rule, unit_id, model_id
-- version: 1
-- column is_over_threshold: Whether the model passes a test, coverage included, confidence aside.
-- column min_confidence_pct: The least confidence that a test which it passes asks for.

with tested_values as (
    select *
    from threading_values(
        (select list_append(list(accuracy_rule.measure), 'predicted_pct') from accuracy_rule)
    )
),

coverages as (
    select
        unit_id,
        model_id,
        value as predicted_pct
    from tested_values
    where measure = 'predicted_pct'
),

tests as (
    select
        accuracy_rule.rule,
        accuracy_rule.min_confidence_pct,
        tested_values.unit_id,
        tested_values.group_id,
        tested_values.model_id,
        round(tested_values.value - accuracy_rule.threshold, 9) as margin,
        case accuracy_rule.comparison
            when '>' then margin > 0
            when '>=' then margin >= 0
            when '<' then margin < 0
            else margin <= 0
        end and coalesce(coverages.predicted_pct, 0) >= accuracy_rule.min_predicted_pct as is_passed
    from tested_values
    inner join accuracy_rule using (measure)
    left join coverages using (unit_id, model_id)
    where accuracy_rule.min_predicted_pct = 0 or coverages.predicted_pct is not null
)

select
    rule,
    unit_id,
    group_id,
    model_id,
    bool_or(is_passed) as is_over_threshold,
    min(min_confidence_pct) filter (where is_passed) as min_confidence_pct
from tests
group by all
