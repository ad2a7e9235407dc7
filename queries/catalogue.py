"""Installing the views and macros in a database, with their versions, fingerprints and comments."""

import json
from collections.abc import Iterable, Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Any

from caspdb.queries.definitions import Definition, definitions, short_hash
from caspdb.schema.errors import CaspdbError
from caspdb.schema.rows import Connection, insert, literal, quoted, scalar, values


def is_current(connection: Connection) -> bool:
    """Whether the installed views are exactly this release's."""
    installed = dict(connection.execute("select name, text_hash from installed_view").fetchall())
    return installed == {name: each.text_hash for name, each in definitions().items()}


def install(connection: Connection, wanted: Mapping[str, Definition]) -> None:
    """Replace the views and macros that caspdb installed before. The user's own are left alone."""
    for name, kind in connection.execute("select name, kind from installed_view").fetchall():
        keyword = "macro table" if kind == "table macro" else kind
        connection.execute(f"drop {keyword} if exists {quoted(name)}")
    connection.execute("delete from installed_view")
    _refuse_name_clashes(connection, wanted)

    comments = _table_comments(connection)
    reads = {name: names_read(connection, each) for name, each in wanted.items()}
    fingerprints: dict[str, str] = {}
    for name in _in_order(wanted, reads):
        each = wanted[name]
        upstream = [fingerprints[other] for other in reads[name] if other in wanted]
        fingerprints[name] = short_hash(each.text + "".join(upstream))
        connection.execute(each.statement)
        comments[name] = _comment(
            connection, each, fingerprints[name], [comments.get(r, {}) for r in reads[name]]
        )
    columns = {
        "name": list(wanted),
        "kind": [each.kind for each in wanted.values()],
        "version": [each.version for each in wanted.values()],
        "text_hash": [each.text_hash for each in wanted.values()],
        "fingerprint": [fingerprints[name] for name in wanted],
    }
    insert(connection, "installed_view", columns)


def names_read(connection: Connection, definition: Definition) -> list[str]:
    """The tables, views and functions that a definition names, in order of first mention."""
    tree = json.loads(scalar(connection, f"select json_serialize_sql({literal(definition.query)})"))
    if tree["error"]:
        raise CaspdbError(f"{definition.name}.sql does not parse: {tree['error_message']}")
    nodes = list(_nodes(tree))
    ctes = {entry["key"] for node in nodes for entry in node.get("cte_map", {}).get("map", [])}
    names = dict.fromkeys(node.get("table_name") or node.get("function_name") for node in nodes)
    return [name for name in names if name and name not in ctes]


def with_upstream(connection: Connection, names: Iterable[str]) -> list[Definition]:
    """The named definitions and all that they read, each after those that it reads."""
    known, pending = definitions(), list(names)
    reads: dict[str, list[str]] = {}
    while pending:
        if (name := pending.pop()) in known and name not in reads:
            reads[name] = names_read(connection, known[name])
            pending += reads[name]
    return [known[name] for name in _in_order(known, reads)]


def column_descriptions(connection: Connection, name: str) -> list[tuple[str, str, str | None]]:
    """Name, type and comment of each column of a table or view."""
    return connection.execute(
        "select column_name, data_type, comment from duckdb_columns() "
        "where table_name = ? and not internal order by column_index",
        [name],
    ).fetchall()


def _in_order(known: Mapping[str, Definition], reads: Mapping[str, list[str]]) -> list[str]:
    return [name for name in TopologicalSorter(dict(sorted(reads.items()))).static_order() if name in known]


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            yield node
            pending += reversed(node.values())
        elif isinstance(node, list):
            pending += reversed(node)


def _refuse_name_clashes(connection: Connection, wanted: Mapping[str, Definition]) -> None:
    theirs = values(
        connection,
        """select table_name from information_schema.tables where table_schema = 'main'
        union select function_name from duckdb_functions() where schema_name = 'main' and not internal""",
    )
    if clashes := sorted(set(theirs) & set(wanted)):
        raise CaspdbError(f"this release has views named like your own: rename your {', '.join(clashes)}")


def _table_comments(connection: Connection) -> dict[str, dict[str, str]]:
    comments: dict[str, dict[str, str]] = {}
    query = "select table_name, column_name, comment from duckdb_columns() where comment is not null"
    for table, column, comment in connection.execute(query).fetchall():
        comments.setdefault(table, {})[column] = comment
    return comments


def _comment(
    connection: Connection, definition: Definition, fingerprint: str, upstream: list[dict[str, str]]
) -> dict[str, str]:
    """Comment on an object and its columns. A column keeps the meaning that it has upstream."""
    summary = f"{definition.question} [version {definition.version}, fingerprint {fingerprint}]"
    keyword = "macro table" if definition.kind == "table macro" else definition.kind
    connection.execute(f"comment on {keyword} {definition.name} is {literal(summary)}")
    meanings = {column: text for source in reversed(upstream) for column, text in source.items()}
    meanings |= definition.column_comments
    if definition.kind != "view":
        return meanings
    columns = (name for name, _, _ in column_descriptions(connection, definition.name))
    comments = {name: meanings[name] for name in columns if name in meanings}
    for column, text in comments.items():
        connection.execute(f"comment on column {definition.name}.{quoted(column)} is {literal(text)}")
    return comments
