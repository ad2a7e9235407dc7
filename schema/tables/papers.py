"""Numbers as the two source papers print them."""

from sqlalchemy import Double, String

from caspdb.schema.tables.base import column, table

printed_statistic = table(
    "printed_statistic",
    "A number quoted by Kryshtafovych, Fidelis and Moult 2009 or by Marchler-Bauer and Bryant 1999.",
    column("paper", String, "The paper: CASP8 or CASP3.", primary=True),
    column("statistic", String, "What is counted or measured.", primary=True),
    column("experiment", String, "The round that it describes, or all.", primary=True),
    column("subject", String, "The unit, class or count that it is about, or all.", primary=True),
    column("value", Double, "The printed value."),
    column("qualifier", String, "How the paper states it: exactly, about, over, ..."),
    column("location", String, "The figure, table or section."),
)
