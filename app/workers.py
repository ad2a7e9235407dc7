"""Running batches on this machine's cores or on a dask cluster, in order, a bounded number at a time."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from caspdb.schema.errors import CaspdbError, UsageError
from caspdb.schema.release import release
from caspdb.schema.work import Batch, Mapper, Result

BATCHES_PER_WORKER = 16
"""How far ahead workers are fed: enough to keep them busy while results are being committed."""
CLUSTER_TIMEOUT_SECONDS = 15

log = logging.getLogger("caspdb")


def core_count(jobs: int | None) -> int:
    """`jobs`, or by default every core that this process may use."""
    if jobs is None:
        return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if jobs < 1:
        raise UsageError("the number of jobs must be 1 or more")
    return jobs


def local_mapper(jobs: int | None) -> Mapper:
    workers = core_count(jobs)

    def mapper(function: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
        batches = iter(batches)
        # The first batch runs here: workers then inherit loaded kernels, and a small job starts no pool.
        yield from map(function, islice(batches, 1))
        if not (second := list(islice(batches, 1))):
            return
        pool = _pool(workers)
        try:
            yield from _in_order(pool.submit, function, chain(second, batches), lambda: workers)
        except BrokenExecutor as error:
            raise CaspdbError("a worker died, perhaps for lack of memory; run the command again") from error
        finally:
            pool.shutdown(cancel_futures=True)

    return map if workers == 1 else mapper


@contextmanager
def cluster_mapper(address: str) -> Iterator[Mapper]:
    """A mapper on the dask scheduler at `address`, which runs a dead worker's batches again elsewhere."""
    try:
        from distributed import Client
    except ImportError as error:
        raise CaspdbError("a scheduler needs dask: install caspdb with its extra, `cluster`") from error
    try:
        client = Client(address, timeout=CLUSTER_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CaspdbError(f"cannot reach a dask scheduler at {address}: {error}") from error

    def threads() -> int:
        return int(sum(client.nthreads().values()))

    def submit(function: Callable[[Batch], Result], batch: Batch) -> Any:
        return client.submit(_run_in_release, release(), function, batch, pure=False)

    def mapper(function: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
        try:
            yield from _in_order(submit, function, batches, lambda: max(threads(), 1))
        except CaspdbError:
            raise
        except Exception as error:  # A lost scheduler, or a worker that lacks caspdb, raises many kinds.
            raise CaspdbError(f"the cluster failed ({error!r}); run the command again to go on") from error

    with client:
        if not threads():
            log.info("The scheduler has no workers yet; waiting for them.")
        yield mapper


def _run_in_release(wanted: str, function: Callable[[Batch], Result], batch: Batch) -> Result:
    """Another release's scores must not be stored under this one's method versions."""
    if release() != wanted:
        raise CaspdbError(f"a worker has caspdb {release()}, not {wanted}; install one release everywhere")
    return function(batch)


def _in_order(
    submit: Callable[..., Any],
    function: Callable[[Batch], Result],
    batches: Iterable[Batch],
    worker_count: Callable[[], int],
) -> Iterator[Result]:
    in_flight: deque[Any] = deque()
    for batch in batches:
        in_flight.append(submit(function, batch))
        if len(in_flight) >= BATCHES_PER_WORKER * worker_count():
            yield in_flight.popleft().result()
    while in_flight:
        yield in_flight.popleft().result()


def _pool(workers: int) -> Executor:
    # gemmi holds the GIL, so processes scale best. Where fork is unsafe, threads still share out the kernels.
    if sys.platform != "linux":
        return ThreadPoolExecutor(workers)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), initializer=_follow_parent)
    # The first task forks every worker. They inherit the mask, and so leave Ctrl-C to the parent from birth.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pool.submit(int)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return pool


def _follow_parent() -> None:
    """Exit if the parent is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
