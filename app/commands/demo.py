"""`caspdb demo`."""

import shlex
import sys
from pathlib import Path
from shutil import which

import typer

from caspdb.commands.options import Db, Jobs, open_database
from caspdb.commands.printing import print_relation
from caspdb.paths import database_path

app = typer.Typer()

_RESULT = """
    select experiment as round, raw_gain as "gain in best GDT_TS", gain as "at equal difficulty",
        gain_low as "from", gain_high as "to"
    from progress_gain where measure = 'gdt_ts' and gain is not null order by experiment"""
_TO_TRY = (
    'sql "from server_top_six order by experiment"',
    'sql "select unit, group_name, gdt_ts, lddt from model_scores order by lddt desc limit 5"',
    "rank -e Simulated4 --group MyMethod",
)


@app.command()
def demo(jobs: Jobs = None, db: Db = None) -> None:
    """Simulate four rounds, then load, score and report on them."""
    from caspdb.demo import build_demo

    report = build_demo(database_path(db), jobs)
    print("\nEach simulated round has better methods, and easier targets, than the one before:\n")
    with open_database(db) as database:
        print_relation(database.connection.sql(_RESULT), "table")
    program = "caspdb" if which("caspdb") or Path(sys.argv[0]).stem != "caspdb" else shlex.quote(sys.argv[0])
    option = f" --db {shlex.quote(str(db))}" if db else ""
    print(f"\nDatabase: {database_path(db)}\nReport:   {report}\n\nTry:")
    for command in _TO_TRY:
        print(f"  {program} {command}{option}")
