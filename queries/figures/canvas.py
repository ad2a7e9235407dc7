"""What every figure is drawn with: the views' rows, the user's selection, and one look."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import altair as alt

from caspdb.schema.errors import CaspdbError
from caspdb.schema.rows import Connection, values

Chart: TypeAlias = Any
"""Any of Altair's chart classes, which share no useful base."""
Rows: TypeAlias = list[dict[str, Any]]

# Okabe and Ito's colours, then some of Tol's: all stay distinct under the common kinds of colour blindness.
PALETTE = [
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#999933"),
    *("#332288", "#882255", "#44AA99", "#DDCC77"),
]
SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down"]
GREY, DARK = "#BBBBBB", "#333333"
WIDE, HALF, TALL = 560, 330, 320
"""Sizes of panels, in pixels."""

GROUP_LABEL = "group_code || coalesce(' ' || nullif(group_name, group_code), '')"
"""SQL for a group as an axis shows it."""


class NoDataError(CaspdbError):
    """The views have no rows for a figure."""


@dataclass(frozen=True)
class Canvas:
    connection: Connection
    experiment: str | None = None
    unit: str | None = None
    group: str | None = None

    def rows(self, query: str, *arguments: object, required: bool = True) -> Rows:
        """The query's rows for the chosen experiment, in a repeatable order. It must select `experiment`."""
        result = self.connection.execute(
            f"from ({query}) where experiment = coalesce(?, experiment) order by all",
            [*arguments, self.experiment],
        )
        names = [column[0] for column in result.description]
        rows = [dict(zip(names, map(_plain, row), strict=True)) for row in result.fetchall()]
        if required and not rows:
            raise NoDataError
        return rows

    def rounds(self, rows: Rows | None = None) -> list[str]:
        """The experiments in order of time: those among the rows, or all."""
        names = values(self.connection, "select name from experiment order by ordinal, name")
        return (
            names if rows is None else [name for name in names if any(r["experiment"] == name for r in rows)]
        )

    def colour_of(self, experiment: str) -> str:
        """A round's colour depends only on its place in the database, so it is the same in every figure."""
        return PALETTE[self.rounds().index(experiment) % len(PALETTE)]

    def by_round(self, rows: Rows) -> dict[str, Any]:
        """Encodings of colour and shape."""
        shown, every = self.rounds(rows), self.rounds()
        shapes = [SHAPES[every.index(name) % len(SHAPES)] for name in shown]
        return {
            "color": alt.Color("experiment:N", title="Round").scale(
                domain=shown, range=[*map(self.colour_of, shown)]
            ),
            "shape": alt.Shape("experiment:N", title="Round").scale(domain=shown, range=shapes),
        }

    def panels(self, rows: Rows, draw: Callable[[Rows, str], Chart], columns: int = 2) -> Chart:
        """A titled panel for each round, drawn from its rows and its colour."""
        charts = [
            draw([row for row in rows if row["experiment"] == name], self.colour_of(name)).properties(
                title=name
            )
            for name in self.rounds(rows)
        ]
        return alt.concat(*charts, columns=columns, spacing=30).resolve_scale(
            color="independent", xOffset="independent"
        )


def chart(rows: Rows, width: Any = WIDE, height: Any = TALL) -> Chart:
    """A chart of the rows, whose tooltips show every column."""
    tips = [
        alt.Tooltip(f"{name}:Q", format=".4~r") if isinstance(value, float) else alt.Tooltip(f"{name}:N")
        for row in rows[:1]
        for name, value in row.items()
    ]
    return alt.Chart({"values": rows}, width=width, height=height).encode(tooltip=tips)


def reference_line(**position: Any) -> Chart:
    """A dashed rule, such as `reference_line(y=0)`."""
    encoding = {channel: alt.datum(value) for channel, value in position.items()}
    return (
        alt.Chart({"values": [{}]}).mark_rule(color=DARK, strokeDash=[4, 4], strokeWidth=1).encode(**encoding)
    )


def styled(figure: Chart) -> Chart:
    return (
        figure.configure(font="Helvetica, Arial, sans-serif", background="white")
        .configure_view(stroke=None)
        .configure_axis(gridColor="#EEEEEE", labelFontSize=11, titleFontSize=12, titleFontWeight="normal")
        .configure_legend(labelFontSize=11, titleFontSize=12, titleFontWeight="normal")
        .configure_title(anchor="start", fontSize=13)
        .configure_point(filled=True, size=45, opacity=0.65)
    )


def _plain(value: object) -> object:
    return round(float(value), 6) if isinstance(value, float | Decimal) else value
