-- Does each group have an accurate model of each unit, by each rule?
-- source: Marchler-Bauer and Bryant 1999, text on Figure 2
-- grain: rule, unit_id, group_id
-- version: 1
-- column confidence_pct: Confidence times TSpc: the group's bets on models that pass a test or have the
--   correct fold, in percent.
-- column is_accurate: Whether a model passes a test, and the group bet as much as that test asks.
-- column first_passing_model: The lowest number of a model that passes a test.

with bets as (
    select
        results.experiment,
        results.rule,
        results.unit,
        results.unit_id,
        results.group_id,
        min(results.min_confidence_pct) as asked_pct,
        min(model.model_number) filter (where results.is_over_threshold) as first_passing_model,
        sum(
            if(
                results.is_over_threshold or fold_calls.has_correct_fold,
                coalesce(model.confidence, number_parameter('default_confidence')),
                0
            )
        ) as bet
    from rule_results as results
    inner join model using (model_id)
    left join fold_calls using (unit_id, model_id)
    group by all
)

select
    experiment,
    rule,
    unit,
    unit_id,
    group_id,
    least(100, round(100 * bet, 9)) as confidence_pct,
    coalesce(confidence_pct >= asked_pct, false) as is_accurate,
    first_passing_model
from bets
