"""Commands are killed at random moments. CASPDB_TEST_KILLS says how often, and CASPDB_TEST_SEED when."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

from caspdb import Database
from caspdb.simulation.rounds import Round
from support.commands import caspdb
from support.small_round import drafts, file_bytes, load, sound_rows

KILLS = int(os.environ.get("CASPDB_TEST_KILLS", 6))
IS_LONG = KILLS > 20
ROUND = Round(1, *((12, 25) if IS_LONG else (2, 7)))
"""The larger takes several commits to ingest and to score."""
VIEWS = ["model_scores", "gdt_curve", "best_naive_model"]
STEPS = {
    "create": ["ingest", "targets", "-e", ROUND.name, "../inputs/targets"],
    "ingest": ["ingest", "models", "-e", ROUND.name, "../inputs/models", "--jobs", "2"],
    "score": ["score", "--jobs", "2"],
    "upgrade": ["upgrade"],
    "remove": ["remove", "target", "T1001", "-e", ROUND.name, "--yes"],
    "export": ["export", *VIEWS, "--out", "out"],
}
ANNOUNCED = "from caspdb.cli import main; print(flush=True); main()"


def run(step, folder, stop=None, after=None):
    """Run a step, sending it a signal after some seconds. Returns its status and how long it ran."""
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCED, *STEPS[step]],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        start = time.monotonic()
        if stop:
            time.sleep(after)
            # A terminal signals the whole group. A kill reaches the parent alone.
            (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        try:
            # Workers hold the pipes, so an orphan would keep this waiting.
            _, messages = process.communicate(timeout=300)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert "Traceback" not in messages, messages
    return process.returncode, time.monotonic() - start


def assert_survives(step, folder, before, after):
    """What a killed step left is sound, and lies between the states before and after it."""
    if (folder / "casp.duckdb").exists():
        for table, rows in sound_rows(folder / "casp.duckdb").items():
            assert set(rows) >= set(before.get(table, [])) & set(after[table]), table
    else:
        assert step == "create"


def test_a_killed_command_loses_nothing_and_a_rerun_finishes_it(tmp_path):
    ROUND.write(tmp_path / "inputs", map)
    calm, rough, saved = tmp_path / "calm", tmp_path / "rough", tmp_path / "saved"
    calm.mkdir()
    rough.mkdir()
    chance, before, landed = random.Random(os.environ.get("CASPDB_TEST_SEED", "0")), {}, 0
    for place, step in enumerate(STEPS):
        for folder in (calm, rough) if step == "ingest" else ():
            with Database(folder / "casp.duckdb", write=True) as database:
                load(database, tmp_path / "inputs", kinds=("domains", "trims", "natives", "templates"))
            before = sound_rows(folder / "casp.duckdb")
        status, seconds = run(step, calm)
        assert status == 0
        after = sound_rows(calm / "casp.duckdb")
        shutil.rmtree(saved, ignore_errors=True)
        shutil.copytree(rough, saved)
        for turn in range(place, max(KILLS, len(STEPS)), len(STEPS)):
            stop = (signal.SIGKILL, signal.SIGINT)[(place + turn // len(STEPS)) % 2]
            status, moment = 0, seconds
            while status == 0:
                shutil.rmtree(rough)
                shutil.copytree(saved, rough)
                moment = 0.05 + chance.uniform(0, moment)
                status, ran = run(step, rough, stop, moment)
            print(f"{step}: {stop.name} at {moment:.2f} of {seconds:.2f} s, gone by {ran:.2f} s")
            assert status in (-stop, 128 + stop)
            landed += 1
            assert_survives(step, rough, before, after)
            if (rough / "out").exists():
                assert file_bytes(rough / "out") == file_bytes(calm / "out")
            # A removal that had finished finds nothing to remove.
            assert run(step, rough)[0] in ((0, 2) if step == "remove" else (0,))
            assert sound_rows(rough / "casp.duckdb") == after
            assert drafts(rough) == []
        before = after
    for folder in (calm, rough) if IS_LONG else ():
        caspdb("export", "--out", "out", cwd=folder)
    assert file_bytes(rough / "out") == file_bytes(calm / "out")
    assert landed >= KILLS
