-- Does each model pass a test of each home-run rule? A model that lacks what the tests need has no row.
-- source: Marchler-Bauer and Bryant 1999, text on Figure 2
-- grain: rule, unit_id, model_id
-- version: 1
-- column is_over_threshold: Whether the model passes a test, coverage included, confidence aside.
-- column min_confidence_pct: The least confidence that a test which it passes asks for.

with models as (
    select
        *,
        figure_for('predicted_pct', measures, figures) as predicted_pct
    from threading_values(
        (select list_append(list(accuracy_rule.measure), 'predicted_pct') from accuracy_rule)
    )
),

tests as (
    select
        models.* exclude (measures, figures),
        tested.rule,
        tested.min_confidence_pct,
        round(figure_for(tested.measure, models.measures, models.figures) - tested.threshold, 9) as margin,
        case tested.comparison
            when '>' then margin > 0
            when '>=' then margin >= 0
            when '<' then margin < 0
            else margin <= 0
        end and coalesce(models.predicted_pct, 0) >= tested.min_predicted_pct as is_passed
    from models
    cross join accuracy_rule as tested
    where margin is not null and (tested.min_predicted_pct = 0 or models.predicted_pct is not null)
)

select
    experiment,
    rule,
    unit,
    unit_id,
    group_id,
    model_id,
    bool_or(is_passed) as is_over_threshold,
    min(min_confidence_pct) filter (where is_passed) as min_confidence_pct
from tests
group by all
