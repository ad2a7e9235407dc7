import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "schema": {"schema"},
    "migrations": {"migrations", "schema"},
    "ingest": {"ingest", "schema"},
    "scoring": {"scoring", "schema"},
    "queries": {"queries", "schema"},
}


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_parts_meet_only_in_the_schema(part):
    modules = {module for path in (ROOT / part).rglob("*.py") for module in imported_modules(path)}
    assert {module.split(".")[1] for module in modules if module.startswith("caspdb.")} <= MAY_IMPORT[part]


def test_the_package_needs_no_test_library():
    paths = [path for part in ("app", *MAY_IMPORT) for path in (ROOT / part).rglob("*.py")]
    libraries = {module.split(".")[0] for path in paths for module in imported_modules(path)}
    assert libraries.isdisjoint({"scipy", "biotite", "pandas", "pytest", "hypothesis"})


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("caspdb.cli", {"duckdb", "numpy", "rich"}),
        ("caspdb.database", {"numpy", "polars", "pyarrow", "sqlalchemy"}),
        ("caspdb.standalone.compare", {"duckdb", "polars", "pyarrow"}),
    ],
)
def test_start_up_loads_no_library_that_it_does_not_need(module, unwanted):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True
    )
    assert unwanted.isdisjoint(loaded.split())
