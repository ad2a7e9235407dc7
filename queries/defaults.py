"""The rows that every database starts with: parameters, measures, formulas, rules and printed statistics."""

from importlib.resources import as_file, files

from caspdb.schema.rows import Connection

_GROUPED_BY = {
    "accuracy_rule": "rule",
    "formula_weight": "formula",
    "measure": "name",
    "parameter": "name",
    "printed_statistic": "paper, statistic, experiment, subject",
}
"""For each seeded table, the columns that name a thing which the user may have redefined."""


def add_defaults(connection: Connection) -> None:
    """Add what is missing from seeds/<table>.csv and seeds/<table>-<topic>.csv. Existing rows stand."""
    with as_file(files("caspdb.queries")) as package:
        for seed in sorted((package / "seeds").glob("*.csv")):
            table = seed.stem.partition("-")[0]
            connection.execute(
                f"""insert into {table} by name
                select * from read_csv(?, header = true, all_varchar = true, delim = ',', quote = '"')
                anti join {table} using ({_GROUPED_BY[table]})""",
                [str(seed)],
            )
