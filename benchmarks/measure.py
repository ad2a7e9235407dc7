"""Timing whole processes and Python calls, and printing the results as Markdown tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

CASPDB = str(Path(sys.executable).with_name("caspdb"))


class Cost(NamedTuple):
    wall: float
    cpu: float
    """Seconds, workers included."""
    megabytes: float = 0


def process(*command: object, cores: int | None = None, watch_memory: bool = False) -> Cost:
    """Run a command to its end. With `cores`, it may use only that many."""
    allowed = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, allowed[:cores])
    start = time.perf_counter()
    child = subprocess.Popen(
        [str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    os.sched_setaffinity(0, allowed)
    peak = 0
    while not (ended := os.wait4(child.pid, os.WNOHANG if watch_memory else 0))[0]:
        peak = max(peak, _memory(child.pid))
        time.sleep(0.25)
    _, child.returncode, usage = ended
    if child.returncode:
        raise RuntimeError(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6)


def caspdb(*arguments: object, cores: int | None = None, watch_memory: bool = False) -> Cost:
    return process(CASPDB, *arguments, cores=cores, watch_memory=watch_memory)


def call(function: Callable[..., object], *arguments: object, **options: object) -> Cost:
    start, cpu = time.perf_counter(), _cpu()
    function(*arguments, **options)
    return Cost(time.perf_counter() - start, _cpu() - cpu)


def median(run: Callable[[], Cost], repeats: int = 3) -> Cost:
    return sorted(run() for _ in range(repeats))[repeats // 2]


def peer_cpu(program: str, pairs: Iterable[tuple[Path, Path]]) -> float:
    """Mean CPU seconds of a peer that takes one pair of files to a process."""
    costs = [process(program, *pair).cpu for pair in pairs]
    return sum(costs) / len(costs)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, int) or (isinstance(value, float) and value >= 100):
        return f"{value:,.0f}"
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _cpu() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _memory(pid: int) -> int:
    """Bytes in a process and its workers, counting shared pages once."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return sum(each.memory_full_info().pss for each in (parent, *parent.children(recursive=True)))
    return 0
