"""Paths as users give them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from caspdb.schema.errors import UsageError

PathLike: TypeAlias = str | os.PathLike[str]


def database_path(path: PathLike | None) -> Path:
    """The path given, else $CASPDB_DATABASE, else casp.duckdb."""
    return Path(path or os.environ.get("CASPDB_DATABASE") or "casp.duckdb").expanduser()


def existing_paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    found = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if missing := [path for path in found if not path.exists()]:
        raise UsageError(f"there is no file or folder {missing[0]}")
    return found
