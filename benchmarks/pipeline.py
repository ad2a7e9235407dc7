"""Start-up, `ingest` and `score`, from one file to a simulated round of CASP8's size."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import gemmi
from inputs import made_once, simulated_case
from measure import Cost, call, caspdb, median, print_table

from caspdb import Database, database_file
from caspdb.simulation.rounds import KINDS, Round
from caspdb.workers import local_mapper

CASP8_SIZED = Round(1, target_count=123, group_count=108, domain_lengths=(80, 240))
"""164 domains and about 55,000 models."""
A_TENTH = Round(1, target_count=123, group_count=11, domain_lengths=(80, 240))


def new_database(work: Path, name: str) -> Path:
    """A copy of an empty one, so that creating it is timed only once."""
    empty = made_once(work / "empty.duckdb", database_file.create)
    return Path(shutil.copy(empty, work / f"{name}.duckdb"))


def start_up(work: Path) -> None:
    case, database = simulated_case(work, 266, 3000), new_database(work, "start")
    pair = case / "T0001.pdb", case / "models" / "T0001TS0001_1"
    caspdb("compare", *pair)
    commands = {
        "`--help`": ["--help"],
        "a small `sql`": ["sql", "from model_scores limit 5", "--db", database],
        "`compare` of one pair": ["compare", *pair],
        "`compare --measures gdt` of one pair": ["compare", *pair, "--measures", "gdt"],
        "`align` of one pair": ["align", *pair],
    }
    rows = [(name, median(partial(caspdb, *command), 5).wall) for name, command in commands.items()]
    database.unlink()
    rows.append(
        ("the first `ingest`, which creates the file", caspdb("ingest", "papers", "--db", database).wall)
    )
    print_table("Start-up", ("Command", "Seconds"), rows)


def cores(work: Path) -> None:
    count = 20_000
    case = simulated_case(work, 266, count)
    files = sorted((case / "models").iterdir())
    costs: dict[str, list[Cost]] = {"ingest models": [], "score": []}
    for core_count in (1, 2):
        db = "--db", new_database(work, "cores")
        caspdb("ingest", "natives", "-e", "Simulated", case / "T0001.pdb", *db)
        # Both gemmi and ingest find the files in the system's cache.
        for file in files:
            file.read_bytes()
        parse = call(list, (len(gemmi.read_pdb(str(file))) for file in files)).cpu / count
        costs["ingest models"].append(
            caspdb("ingest", "models", "-e", "Simulated", case / "models", *db, cores=core_count)
        )
        costs["score"].append(caspdb("score", *db, cores=core_count))
    rows = [
        (
            f"`{name}`",
            one.wall,
            two.wall,
            one.wall / two.wall,
            1000 * two.cpu / count,
            two.cpu / count / parse,
        )
        for name, (one, two) in costs.items()
    ]
    header = (
        "Command",
        "One core, s",
        "Two cores, s",
        "Speed-up",
        "CPU ms per model",
        f"Times gemmi's parse ({1000 * parse:.2f} ms)",
    )
    print_table(f"{count:,} simulated models of 266 residues, as plain files", header, rows)


def rounds(work: Path) -> None:
    def rows() -> Iterator[tuple[object, ...]]:
        for each in (A_TENTH, CASP8_SIZED):
            folder = made_once(
                work / f"round-{each.group_count}", partial(each.write, mapper=local_mapper(None))
            )
            path = new_database(work, f"round-{each.group_count}")
            run = partial(caspdb, "--db", path, watch_memory=True)
            loads = [run("ingest", kind, "-e", each.name, folder / kind) for kind in KINDS]
            scoring = run("score")
            with Database(path) as database:
                models = database.view("experiment_status")["models"][0]
                pairs = len(database.sql("select 1 from model_scores"))
            times = sum(load.wall for load in loads), scoring.wall
            memory = max(load.megabytes for load in loads), scoring.megabytes
            yield models, pairs, *times, *memory, path.stat().st_size / 1e6

    header = "Models", "Scored pairs", "Ingest, s", "Score, s", "Ingest, MB", "Score, MB", "File, MB"
    print_table(
        "A simulated round of 164 domains, from tarballs; peak memory of all processes", header, rows()
    )
