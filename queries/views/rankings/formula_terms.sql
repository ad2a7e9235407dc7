-- What are the terms of each ranking formula, and which way does each point?
-- grain: formula, measure
-- version: 1
-- column direction: 1 if a larger value earns more, -1 if a smaller one does. A negative weight turns the
--   measure's own direction round; a measure that has none counts as larger is better.
-- column weight: The size of the weight on the measure's z-score.
-- column term_count: The number of the formula's terms.
-- column total_weight: The sum of the formula's weights.

select
    formula_weight.formula,
    formula_weight.measure,
    if(measure.direction = -1, -1, 1) * sign(formula_weight.weight) as direction,
    abs(formula_weight.weight) as weight,
    count(*) over by_formula as term_count,
    round(sum(abs(formula_weight.weight)) over by_formula, 12) as total_weight
from formula_weight
left join measure on formula_weight.measure = measure.name
where formula_weight.weight != 0
window by_formula as (partition by formula_weight.formula)
