"""The views, `rank`, `export` and `report`, on the real official tables and on a million simulated models."""

import statistics
from pathlib import Path

from inputs import DATA
from measure import call, caspdb, print_table
from pipeline import new_database

from caspdb import Database
from caspdb.queries.definitions import views

OFFICIAL_TABLES = {"CASP8": "casp8/lga_summary.txt", "CASP13": "casp13/tables", "CASP14": "casp14/tables"}
SLOWEST = 5


def official_tables(work: Path) -> None:
    if not DATA.is_dir():
        return
    path = new_database(work, "official")
    with Database(path, write=True) as database:
        for name in OFFICIAL_TABLES:
            database.ingest("domains", name, DATA / name.lower() / "domains.csv")
        database.ingest("targets", "CASP8", DATA / "casp8/target_types.csv")
        database.ingest("groups", "CASP8", DATA / "casp8/servers.txt", servers=True)
    loads = [
        caspdb("ingest", "scores", "-e", name, DATA / tables, "--db", path)
        for name, tables in OFFICIAL_TABLES.items()
    ]
    commands = {
        "`rank --group`": ("rank", "-e", "CASP13", "--group", "322"),
        "`export model_scores`": ("export", "model_scores", "--out", work / "export"),
        "`export` of every analysis": ("export", "--out", work / "export"),
        "`report`": ("report", "--out", work / "report.html"),
        "`check`": ("check",),
    }
    rows = [("`ingest scores`, three commands", sum(load.wall for load in loads)), *_views(path, "T0951")]
    rows += [(name, caspdb(*command, "--db", path).wall) for name, command in commands.items()]
    print_table("The official tables of CASP8, 13 and 14: 255,000 rows", ("Task", "Seconds"), rows)


def million(work: Path) -> None:
    path = new_database(work, "million")
    with Database(path, write=True) as database:
        database.connection.execute(Path(__file__).with_name("million.sql").read_text())
    print_table("A million simulated models: 20 million counts", ("Task", "Seconds"), _views(path, "T1503"))


def _views(path: Path, target: str) -> list[tuple[str, float]]:
    """Every value of every row is computed, and none is sent to Python."""
    whole, filtered = {}, {}
    with Database(path) as database:
        for name in views():
            query = f"select max(hash(rows)) from {name} as rows"
            whole[name] = call(database.sql, query).wall
            columns = database.connection.view(name).columns
            if "target" in columns or "unit" in columns:
                condition = f"target = '{target}'" if "target" in columns else f"unit = '{target}-D1'"
                filtered[name] = call(database.sql, f"{query} where {condition}").wall
    rows = []
    for label, times in (("", whole), (", one target", filtered)):
        rows.append((f"The median of {len(times)} views{label}", statistics.median(times.values())))
        shown = dict.fromkeys(["model_scores", *sorted(times, key=times.__getitem__, reverse=True)[:SLOWEST]])
        rows += [(f"`{name}`{label}", times[name]) for name in shown]
    return rows
