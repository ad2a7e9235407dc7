"""The report: one HTML page that needs no network. All text from the database is escaped."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

import vl_convert

from caspdb.queries.figures.canvas import Canvas, NoDataError
from caspdb.queries.figures.gallery import FIGURES, draw
from caspdb.queries.figures.outline import SECTIONS, Section, Table
from caspdb.queries.provenance import provenance
from caspdb.queries.shared_scores import reading_from, score_rows
from caspdb.schema.drafts import draft_of
from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection
from caspdb.schema.work import Progress

_EMBED = "window.vegaEmbed = vegaEmbed;"


def write_report(connection: Connection, path: Path, progress: Progress) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"name the report's file .html, not {path.name}")
    with draft_of(path) as draft, reading_from(connection, score_rows(connection)):
        bodies = {}
        for section in SECTIONS:
            bodies[section.title] = _section(connection, section)
            progress(1, len(SECTIONS))
        bodies["Provenance"] = _provenance(connection)
        page = Template((files("caspdb.queries.figures") / "report.html").read_text(encoding="utf-8"))
        text = page.substitute(
            title=escape(", ".join(Canvas(connection).rounds()) or "No experiments"),
            contents="".join(f'<a href="#s{place}">{name}</a>' for place, name in enumerate(bodies)),
            sections="\n".join(
                f'<section id="s{place}"><h2>{name}</h2>\n{body}</section>'
                for place, (name, body) in enumerate(bodies.items())
            ),
            vega=vl_convert.javascript_bundle(_EMBED).replace("</script", r"<\/script"),
        )
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)


def _section(connection: Connection, section: Section) -> str:
    """The items that have data, then a line on each kind of input that the others lack."""
    parts, missing = [], defaultdict(list)
    for item in section.items:
        described = FIGURES[item] if isinstance(item, str) else item
        try:
            body = _figure(connection, item) if isinstance(item, str) else _query_table(connection, item)
        except NoDataError:
            missing[described.needs].append(described.title)
        else:
            name = f" <code>caspdb plot {item}</code>" if isinstance(item, str) else ""
            parts.append(
                f"<h3>{escape(described.title)}</h3><p>{escape(described.caption)}{name}</p>\n{body}"
            )
    for needs, titles in missing.items():
        commands = re.sub(r"`(.*?)`", r"<code>\1</code>", escape(needs))
        parts.append(
            f'<p class="empty">No data for: <i>{escape("; ".join(titles))}</i>. Load {commands}.</p>'
        )
    return "\n".join(parts)


def _figure(connection: Connection, name: str) -> str:
    spec = json.dumps(draw(name, Canvas(connection)).to_dict(validate=False), separators=(",", ":"))
    inert = spec.replace("<", r"\u003c")
    return f'<div class="chart" id="{name}"><script type="application/json">{inert}</script></div>'


def _query_table(connection: Connection, table: Table) -> str:
    result = connection.sql(table.query)
    if not (rows := result.fetchall()):
        raise NoDataError
    return _table(result.columns, rows)


def _provenance(connection: Connection) -> str:
    facts = provenance(connection)
    tables = {
        "Scoring runs": facts["scoring_runs"],
        "Parameters": [{"name": name, "value": value} for name, value in facts["parameters"].items()],
        "Inputs": facts["inputs"],
    }
    folded = (
        f"<details><summary>{name} ({len(rows)})</summary>"
        f"{_table(rows[0], [[*row.values()] for row in rows])}</details>"
        for name, rows in tables.items()
        if rows
    )
    return f"<p>Made by caspdb {escape(facts['caspdb_version'])}.</p>" + "\n".join(folded)


def _table(headings: Iterable[str], rows: Sequence[Sequence[object]]) -> str:
    is_numeric = [
        any(isinstance(v, int | float | Decimal) for v in column) for column in zip(*rows, strict=True)
    ]

    def line(tag: str, values: Iterable[object]) -> str:
        cells = zip(values, is_numeric, strict=True)
        return (
            "<tr>" + "".join(f"<{tag}{' class=n' * n}>{_cell(value)}</{tag}>" for value, n in cells) + "</tr>"
        )

    return "\n".join(["<table>", line("th", headings), *(line("td", row) for row in rows), "</table>"])


def _cell(value: object) -> str:
    if isinstance(value, float | Decimal):
        return f"{value:,.0f}" if abs(float(value)) >= 1000 else f"{value:.3g}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else escape(str(value))
