"""`caspdb rank`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from caspdb.commands.options import Db, Format, open_database
from caspdb.commands.printing import print_rows
from caspdb.commands.terminal import printable, say, say_some

if TYPE_CHECKING:
    import polars as pl

    from caspdb.queries.ranking import Ranking

app = typer.Typer()

NEARBY = 2
WORST_UNITS = 5
_STANDINGS = (
    "rank",
    "group_code",
    "group_name",
    "is_server",
    "scored_units",
    "sum_z_floor0",
    "mean_z_floor0",
    "sum_z_floor2",
)
_NEIGHBOURS = (
    *("side", "rival_code", "rival_name", "common_units", "wins", "losses"),
    *("mean_difference", "bootstrap_low", "bootstrap_high", "p_value"),
)
_UNITS = ("unit", "category", "value", "field_mean", "field_best", "gain", "unit_rank", "field_size")


@app.command()
def rank(
    experiment: Annotated[
        str | None, typer.Option("--experiment", "-e", help="Needed if there are several.")
    ] = None,
    group: Annotated[str | None, typer.Option(help="Place this group, ranking all on its units.")] = None,
    formula: Annotated[str, typer.Option(help="gdt_ts, casp12, or one from `ingest formulas`.")] = "gdt_ts",
    cohort: Annotated[Literal["all", "servers"], typer.Option(help="Who is ranked.")] = "all",
    models: Annotated[
        Literal["first", "best"], typer.Option(help="Which of a group's models counts.")
    ] = "first",
    category: Annotated[str, typer.Option(help="Only units of this category, such as FM.")] = "all",
    top: Annotated[
        int, typer.Option(min=1, help="How many leaders a table shows. CSV and JSON have all.")
    ] = 20,
    style: Format = "table",
    db: Db = None,
) -> None:
    """Rank groups by z-score, and show where one would have come."""
    with open_database(db) as database:
        ranking = database.rank(
            experiment, group=group, formula=formula, cohort=cohort, model_choice=models, category=category
        )
    say_some(ranking.notes)
    if style != "table":
        print_rows(ranking.standings.columns, ranking.standings.rows(), style)
        say(_headline(ranking))
        return
    _print_section(_headline(ranking), _leaders(ranking, top), _STANDINGS)
    if not ranking.neighbours.is_empty():
        _print_section(
            "\nAgainst its neighbours (paired t-test; bootstrap interval):", ranking.neighbours, _NEIGHBOURS
        )
    if not ranking.worst_units.is_empty():
        _print_section("\nIts worst units against the field:", ranking.worst_units.head(WORST_UNITS), _UNITS)
    if (agreement := ranking.agreement) is not None:
        print("\nComputed values are ranked against imported ones here.", end=" ")
        if agreement.is_empty():
            print(
                "No model has both, so their agreement is unmeasured:\n"
                "ingest and score some of the round's own models to see it."
            )
        else:
            _print_section("Where a model has both:", agreement, tuple(agreement.columns))


def _headline(ranking: "Ranking") -> str:
    standings = ranking.standings
    row = (standings.filter(group_code=ranking.group_code) if ranking.group_code else standings).row(
        0, named=True
    )
    how = "({formula}, {model_choice} models, cohort {cohort}, category {category})".format(**row)
    field = standings["is_in_field"].sum()
    if ranking.group_code is None:
        return f"{row['experiment']}: {field} groups on {row['unit_count']} units {how}."
    field += not row["is_in_field"]
    return (
        f"{row['experiment']}: {ranking.group_code} ranks {row['rank']} of {field} "
        f"on the {row['unit_count']} units that it was scored on {how}."
    )


def _leaders(ranking: "Ranking", top: int) -> "pl.DataFrame":
    """The first rows, and those around the named group."""
    codes = ranking.standings["group_code"].to_list()
    own = codes.index(ranking.group_code) if ranking.group_code else -NEARBY
    return ranking.standings.filter(
        [place < top or abs(place - own) <= NEARBY for place in range(len(codes))]
    )


def _print_section(heading: str, frame: "pl.DataFrame", columns: tuple[str, ...]) -> None:
    print(printable(heading), end="\n\n")
    print_rows(columns, frame.select(columns).rows(), "table")
