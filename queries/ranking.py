"""Where groups stand, and where one of them would have: the rows of the ranking macros, gathered."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import polars as pl

from caspdb.queries.lookup import experiment_named, group_named, spelling_among
from caspdb.schema.errors import CaspdbError, UsageError
from caspdb.schema.rows import Connection, scalar, values

Cohort: TypeAlias = Literal["all", "servers"]
ModelChoice: TypeAlias = Literal["first", "best"]


@dataclass(frozen=True)
class Ranking:
    standings: pl.DataFrame
    """If a group was named, everyone is ranked on just the units that it was scored on."""
    group_code: str | None
    neighbours: pl.DataFrame
    """The group against those just above and below it, with p-values; empty if none was named."""
    worst_units: pl.DataFrame
    """The group's units, its greatest loss against the field first."""
    agreement: pl.DataFrame | None
    """If computed values are ranked against imported ones, their measured agreement; empty if unmeasured."""


def rank(
    connection: Connection,
    experiment: str | None,
    group: str | None,
    formula: str,
    cohort: Cohort,
    model_choice: ModelChoice,
    category: str,
) -> Ranking:
    experiment = (
        _only_experiment(connection) if experiment is None else experiment_named(connection, experiment)
    )
    formula = spelling_among(
        values(connection, "select distinct formula from formula_weight"), "formula", formula
    )
    categories = "select distinct category from ranking_units where experiment = ? and category is not null"
    group_code = group and group_named(connection, experiment, group)
    arguments = [
        experiment,
        formula,
        spelling_among(get_args(Cohort), "cohort", cohort),
        spelling_among(get_args(ModelChoice), "model choice", model_choice),
        spelling_among(["all", *values(connection, categories, experiment)], "category", category),
        group_code,
    ]

    def call(macro: str) -> pl.DataFrame:
        return connection.execute(f"from {macro}(?, ?, ?, ?, ?, ?)", arguments).pl()

    standings = call("standings")
    _require_ranked(standings, experiment, group_code)
    agreement = _agreement(connection, experiment, formula)
    if group_code is None:
        return Ranking(standings, None, pl.DataFrame(), pl.DataFrame(), agreement)
    return Ranking(standings, group_code, call("neighbours"), call("worst_units"), agreement)


def _only_experiment(connection: Connection) -> str:
    names = values(connection, "select name from experiment order by ordinal")
    if len(names) != 1:
        raise UsageError(f"say which experiment to rank with -e; there are {', '.join(names) or 'none'}")
    return str(names[0])


def _require_ranked(standings: pl.DataFrame, experiment: str, group_code: str | None) -> None:
    who = f"group {group_code}" if group_code else "any group"
    rows = standings.filter(group_code=group_code) if group_code else standings
    if rows.is_empty():
        raise CaspdbError(
            f"there are no scores of {who} on the units of {experiment} that this ranking covers; "
            "`caspdb status` shows whether natives are loaded and `caspdb score` has run"
        )
    if rows["rank"].is_null().all():
        raise CaspdbError(f"the formula needs {rows['missing_measures'][0]}, of which {who} has no values")


def _agreement(connection: Connection, experiment: str, formula: str) -> pl.DataFrame | None:
    sources = """select count(distinct source) from model_scores
        semi join ranking_units using (unit_id) where experiment = ?"""
    if scalar(connection, sources, experiment) < 2:
        return None
    return connection.execute(
        """select experiment, measure, n, bias, mean_error, worst_error from scorer_agreement
        where measure in (select measure from formula_weight where formula = ?) order by all""",
        [formula],
    ).pl()
