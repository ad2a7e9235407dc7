"""Scoring on a real dask cluster of worker processes, bound to loopback."""

import os
import signal
import socket
import subprocess
import time

import pytest
from distributed import Client, LocalCluster

from caspdb import CaspdbError, Database, workers
from caspdb.scoring.jobs import pending_models
from support.commands import CASPDB, caspdb
from support.small_round import round_file, round_folder, sound_rows, stored_rows

LOOPBACK = "127.0.0.1"


def local_cluster(worker_count):
    # With no dashboard, the scheduler and workers still serve HTTP; keep that to loopback too.
    return LocalCluster(
        n_workers=worker_count,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as cluster:
        yield cluster


@pytest.fixture
def unscored(tmp_path_factory, tmp_path):
    return round_file(tmp_path_factory, tmp_path, "unscored")


@pytest.fixture(scope="module")
def local_rows(tmp_path_factory):
    return stored_rows(round_folder(tmp_path_factory) / "scored.duckdb")


def test_the_clusters_scores_equal_the_local_ones_exactly(cluster, unscored, local_rows):
    caspdb("score", "--per-residue", "--scheduler", cluster.scheduler_address, "--db", unscored)
    assert sound_rows(unscored) == local_rows


def test_they_still_do_when_a_worker_is_killed_midway(cluster, unscored, local_rows, monkeypatch):
    monkeypatch.setattr(pending_models, "BATCH_RESIDUES", 1)
    with Client(cluster, set_as_default=False) as client:
        victims = [min(client.run(os.getpid).values())]

    def kill_one(done, total):
        if total > 100 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    with Database(unscored, write=True) as database:
        database.score(per_residue=True, scheduler=cluster.scheduler_address, progress=kill_one)
    assert not victims
    assert sound_rows(unscored) == local_rows


def test_batches_in_flight_are_bounded_and_come_back_in_order(cluster):
    batches = iter(range(0, -60, -1))
    with workers.cluster_mapper(cluster.scheduler_address) as mapper:
        results = mapper(abs, batches)
        first = next(results)
        assert 60 - batches.__length_hint__() <= 2 * workers.BATCHES_PER_WORKER
        assert [first, *results] == list(range(60))


def test_a_worker_of_another_release_is_refused(cluster, unscored, monkeypatch):
    monkeypatch.setattr(workers, "release", lambda: "0.0.1")
    with Database(unscored, write=True) as database, pytest.raises(CaspdbError, match="one release"):
        database.score(scheduler=cluster.scheduler_address)
    assert stored_rows(unscored)["template_match"] == []


def test_a_scheduler_that_goes_away_gives_a_plain_message(unscored):
    with local_cluster(0) as idle:
        command = [*CASPDB, "score", "--scheduler", idle.scheduler_address, "--db", unscored]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        while process.poll() is None and not idle.scheduler.tasks:
            time.sleep(0.05)
    waiting, failure = process.communicate()[1].splitlines()
    assert "no workers yet" in waiting
    assert failure.startswith("error: the cluster failed")
    assert sound_rows(unscored)


def test_an_unreachable_scheduler_gives_a_plain_message(database, monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_TIMEOUT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{reserved.getsockname()[1]}"
        with pytest.raises(CaspdbError, match=f"cannot reach a dask scheduler at {address}"):
            database.score(scheduler=address)


def test_a_local_worker_that_dies_gives_a_plain_message():
    with pytest.raises(CaspdbError, match="a worker died"):
        list(workers.local_mapper(2)(signal.raise_signal, [signal.SIGCONT, signal.SIGKILL]))
