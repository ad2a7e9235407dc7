"""Exporting views: their rows, their SQL and a manifest. The same database gives the same bytes."""

import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from duckdb import DuckDBPyRelation

from caspdb.queries.catalogue import with_upstream
from caspdb.queries.definitions import Definition, definition, views
from caspdb.queries.files import write_csv
from caspdb.queries.provenance import provenance
from caspdb.queries.shared_scores import SHARED_VIEW, reading_from, score_rows
from caspdb.schema.drafts import discard_drafts, draft_of
from caspdb.schema.errors import CaspdbError, UsageError
from caspdb.schema.rows import Connection, quoted, scalar
from caspdb.schema.work import Progress

ExportFormat: TypeAlias = Literal["csv", "parquet"]
MANIFEST = "manifest.json"
DECIMALS = 8


def export(
    connection: Connection, names: Sequence[str], out: Path, file_format: ExportFormat, progress: Progress
) -> list[Path]:
    """Write the named views (by default, all but the building blocks) and return the files of rows.

    Nothing is moved into `out` until everything is written, and the manifest goes last.
    """
    chosen = _choose(names, file_format)
    out = out.resolve()
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file; export needs a folder")
    out.parent.mkdir(parents=True, exist_ok=True)
    discard_drafts(out)
    with draft_of(out / MANIFEST if out.exists() else out) as draft:
        (draft / "sql" / "upstream").mkdir(parents=True)
        involved = with_upstream(connection, (view.name for view in chosen))
        files = _write_views(connection, chosen, involved, draft, file_format, progress)
        _write_manifest(connection, files, involved, draft)
        _publish(draft, out)
    return [out / file["file"] for file in files.values()]


def _choose(names: Sequence[str], file_format: str) -> list[Definition]:
    if file_format not in get_args(ExportFormat):
        raise UsageError.unknown("export format", file_format, get_args(ExportFormat))
    chosen = {each.name: each for each in map(definition, names)}
    if macros := [name for name, each in chosen.items() if each.kind != "view"]:
        raise UsageError(f"{macros[0]} is a macro; use it in `caspdb sql --format csv`")
    return list(chosen.values()) or [each for each in views().values() if each.is_analysis]


def stable_rows(connection: Connection, view: Definition) -> DuckDBPyRelation:
    """A view's rows in the order of its grain, floats rounded, without ids that only this database has."""
    rows = connection.view(view.name)
    columns = []
    for name, kind in zip(rows.columns, rows.types, strict=True):
        column = quoted(name)
        if kind.id in ("double", "float"):
            # Adding zero turns -0.0 into 0.0.
            value = f"printf('%.6e', {column})::double" if name.endswith("p_value") else _rounded(column)
            columns.append(f"{value} + 0 as {column}")
        elif not (view.is_analysis and name.endswith("_id")):
            columns.append(column)
    return rows.project(", ".join(columns)).order(", ".join(map(quoted, view.grain)))


def _rounded(column: str) -> str:
    """Twice, so that a sum's last-bit noise cannot decide a value that lies exactly half way."""
    return f"round(round({column}::double, {DECIMALS + 3}), {DECIMALS})"


def _write_views(
    connection: Connection,
    chosen: list[Definition],
    involved: list[Definition],
    folder: Path,
    file_format: str,
    progress: Progress,
) -> dict[str, dict[str, Any]]:
    def write(view: Definition) -> dict[str, Any]:
        path = folder / f"{view.name}.{file_format}"
        with connection.cursor() as cursor, reading_from(cursor, scores):
            if file_format == "csv":
                write_csv(stable_rows(cursor, view), path)
            else:
                stable_rows(cursor, view).write_parquet(str(path))
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        progress(1, len(chosen))
        return {"file": path.name, "sha256": digest}

    # A parallel float sum varies from run to run, so each view gets one thread and views run side by side.
    threads = scalar(connection, "select current_setting('threads')")
    connection.execute("set threads = 1")
    try:
        scores = score_rows(connection) if any(each.name == SHARED_VIEW for each in involved) else None
        with ThreadPoolExecutor(threads) as pool:
            return dict(zip((view.name for view in chosen), pool.map(write, chosen), strict=True))
    finally:
        connection.execute(f"set threads = {threads}")


def _write_manifest(
    connection: Connection, files: dict[str, dict[str, Any]], involved: list[Definition], folder: Path
) -> None:
    fingerprints = dict(connection.execute("select name, fingerprint from installed_view").fetchall())
    described = {}
    for each in involved:
        home = "sql" if each.name in files else "sql/upstream"
        (folder / home / f"{each.name}.sql").write_bytes(each.text.encode())
        described[each.name] = {"version": each.version, "fingerprint": fingerprints[each.name]}
    manifest = provenance(connection) | {
        "views": {name: described.pop(name) | file for name, file in files.items()},
        "upstream": described,
    }
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=2, sort_keys=True).encode() + b"\n")


def _publish(draft: Path, out: Path) -> None:
    if not out.exists():
        draft.rename(out)
        return
    files = [file.relative_to(draft) for file in draft.rglob("*") if file.is_file()]
    if theirs := sorted(out / file for file in files if not _is_replaceable(out / file)):
        raise CaspdbError(f"{theirs[0]} is not from an export, and is untouched; choose another folder")
    (out / "sql" / "upstream").mkdir(parents=True, exist_ok=True)
    (out / MANIFEST).unlink(missing_ok=True)
    for file in sorted(files, key=lambda file: (file.name == MANIFEST, file.suffix != ".sql")):
        (draft / file).replace(out / file)


def _is_replaceable(path: Path) -> bool:
    """Whether the file is absent or from an earlier export. Rows are known by their SQL, which goes first."""
    if not path.exists():
        return True
    if path.name == MANIFEST:
        return b'"caspdb_version"' in path.read_bytes()
    sql = path if path.suffix == ".sql" else path.parent / "sql" / f"{path.stem}.sql"
    return sql.is_file() and b"\n-- version: " in sql.read_bytes()
