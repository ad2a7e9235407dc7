"""The files that define views and macros: a header of comments, then one statement.

    -- The question that it answers?
    -- source: the paper's figure or table, if any
    -- grain: the columns that identify a row (views only)
    -- version: 1
    -- column ratio: what a column means, unless a table or view that this one reads has said

A view's file holds a `select`, a macro's a `create macro`. An indented header line continues the one above.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from caspdb.schema.errors import UsageError

_MACRO = re.compile(r"create macro \w+\s*\([^)]*\)\s+as\s+(?P<table>table\s)?(?P<body>.*)", re.DOTALL)


@dataclass(frozen=True)
class Definition:
    name: str
    topic: str
    text: str
    question: str
    source: str
    grain: tuple[str, ...]
    version: int
    column_comments: dict[str, str]
    kind: str
    """`view`, `macro` or `table macro`."""
    statement: str
    """The SQL that creates it."""
    query: str
    """Its body as a `select`, for finding what it reads."""

    @property
    def text_hash(self) -> str:
        return short_hash(self.text)

    @property
    def is_analysis(self) -> bool:
        """False for a macro, and for a building block, whose rows are known by internal ids."""
        return self.kind == "view" and not any(column.endswith("_id") for column in self.grain)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def parse_definition(name: str, topic: str, text: str) -> Definition:
    header, _, body = text.partition("\n\n")
    question, *lines = (line.removeprefix("-- ") for line in re.sub(r"\n--\s{2,}", " ", header).splitlines())
    fields = dict(line.split(": ", 1) for line in lines)
    if macro := _MACRO.fullmatch(body):
        kind = "table macro" if macro["table"] else "macro"
        statement, query = body, macro["body"] if macro["table"] else f"select {macro['body']}"
    else:
        kind, statement, query = "view", f"create view {name} as\n{body}", body
    return Definition(
        name=name,
        topic=topic,
        text=text,
        question=question,
        source=fields.get("source", ""),
        grain=tuple(fields["grain"].split(", ")) if kind == "view" else (),
        version=int(fields["version"]),
        column_comments={key[7:]: value for key, value in fields.items() if key.startswith("column ")},
        kind=kind,
        statement=statement,
        query=query,
    )


@cache
def definitions() -> dict[str, Definition]:
    """Every view and macro of this release, by name, in order of topic and name."""
    found = [
        parse_definition(file.name.removesuffix(".sql"), topic.name, file.read_text(encoding="utf-8"))
        for topic in (files("caspdb.queries") / "views").iterdir()
        if topic.is_dir()
        for file in topic.iterdir()
        if file.name.endswith(".sql")
    ]
    return {each.name: each for each in sorted(found, key=lambda each: (each.topic, each.name))}


def views() -> dict[str, Definition]:
    return {name: each for name, each in definitions().items() if each.kind == "view"}


def definition(name: str) -> Definition:
    """The view or macro that a user named."""
    if found := definitions().get(name.lower()):
        return found
    raise UsageError.unknown("view", name, views())
