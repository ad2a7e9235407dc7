"""Where groups stand, and where one of them would have: the rows of the ranking macros, gathered."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import polars as pl

from caspdb.queries import advice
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
    notes: list[str]
    """Missing inputs that bear on the result, and the group's targets that are left out."""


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
    formulas = values(connection, "select distinct formula from formula_weight")
    categories = "select distinct category from ranking_units where experiment = ? and category is not null"
    formula = spelling_among(formulas, "formula", formula)
    chosen = {
        "cohort": spelling_among(get_args(Cohort), "cohort", cohort),
        "choice": spelling_among(get_args(ModelChoice), "model choice", model_choice),
        "category": spelling_among(
            ["all", *values(connection, categories, experiment)], "category", category
        ),
    }
    code = None if group is None else group_named(connection, experiment, group)

    def call(macro: str) -> pl.DataFrame:
        arguments = [experiment, formula, *chosen.values(), code]
        return connection.execute(f"from {macro}(?, ?, ?, ?, ?, ?)", arguments).pl()

    standings, notes = call("standings"), advice.data_gaps(connection, experiment)
    neighbours = units = pl.DataFrame()
    if code is not None:
        neighbours, units = call("neighbours"), call("worst_units")
        notes += advice.unranked_targets(
            connection, units["unit"], experiment=experiment, group=code, **chosen
        )
    _require_ranked(standings, experiment, code, notes)
    return Ranking(standings, code, neighbours, units, _agreement(connection, experiment, formula), notes)


def _only_experiment(connection: Connection) -> str:
    names = values(connection, "select name from experiment order by ordinal")
    if len(names) != 1:
        raise UsageError(f"say which experiment to rank with -e; there are {', '.join(names) or 'none'}")
    return str(names[0])


def _require_ranked(standings: pl.DataFrame, experiment: str, code: str | None, notes: list[str]) -> None:
    who = f"group {code}" if code else "the field"
    rows = standings.filter(group_code=code) if code else standings
    if rows.is_empty():
        causes = notes or ["Load score tables, or models and natives and then run `caspdb score`."]
        raise CaspdbError("\n".join([f"{who} has no scores in this ranking of {experiment}.", *causes]))
    if rows["rank"].is_null().all():
        raise CaspdbError(f"the formula needs {rows['missing_measures'][0]}, which {who} lacks")


def _agreement(connection: Connection, experiment: str, formula: str) -> pl.DataFrame | None:
    sources = """select count(distinct source) from model_scores
        semi join ranking_units using (unit_id) where experiment = ?"""
    if scalar(connection, sources, experiment) < 2:
        return None
    return connection.execute(
        """select experiment, measure, n, bias, mean_error, worst_error from scorer_agreement
        where measure in (select measure from formula_weight where formula = ?)
        and is_simulated(experiment) = is_simulated(?) order by all""",
        [formula, experiment],
    ).pl()
