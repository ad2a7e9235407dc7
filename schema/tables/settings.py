"""The choices that analyses read, so that no view holds a cut-off of its own."""

from sqlalchemy import Double, String

from caspdb.schema.tables.base import column, one_of, table

parameter = table(
    "parameter",
    "A cut-off or choice that views read. Change it with caspdb set.",
    column("name", String, "The parameter's name.", primary=True),
    column("value", String, "Its value, as text."),
    column("kind", String, "What it may be, such as count, number, boolean or unit_set."),
    column("description", String, "What it governs."),
)

formula_weight = table(
    "formula_weight",
    "A term of a ranking formula: a weight on one measure's z-score.",
    column("formula", String, "The formula's name.", primary=True),
    column("measure", String, "The measure's name.", primary=True),
    column("weight", Double, "The weight."),
)

accuracy_rule = table(
    "accuracy_rule",
    "A test of a home-run rule. A model that passes any of a rule's tests is accurate.",
    column("rule", String, "The rule's name.", primary=True),
    column("measure", String, "The measure tested.", primary=True),
    column("comparison", String, "How the value must compare with the threshold: >, >=, < or <=."),
    column("threshold", Double, "The threshold, on the measure's scale."),
    column("min_predicted_pct", Double, "The least share of the unit that the model must cover; 0 for any."),
    column("min_confidence_pct", Double, "The least confidence times TSpc, in percent; 0 for any."),
    one_of("comparison", ">", ">=", "<", "<="),
)
