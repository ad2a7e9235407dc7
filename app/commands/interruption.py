"""Ctrl-C without a traceback, wherever it lands."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

INTERRUPTED = 130
_RETRY_SECONDS = 0.02


@contextmanager
def quiet_interruption() -> Iterator[None]:
    """Ctrl-C unwinds the block, which closes the database, and exits. A second Ctrl-C kills at once.

    Libraries turn KeyboardInterrupt into errors of their own, or lose it, so the signal itself is noted.
    """
    is_interrupted = False

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal is_interrupted
        is_interrupted = True
        # An exception inside a compiled module's import can abort the process.
        if any("importlib._bootstrap" in each.f_code.co_filename for each, _ in walk_stack(frame)):
            threading.Timer(_RETRY_SECONDS, signal.raise_signal, [signal.SIGINT]).start()
            return
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        sys.unraisablehook = lambda _: os._exit(INTERRUPTED)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        # A shell's background job is meant to outlive Ctrl-C.
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if is_interrupted:
            os._exit(INTERRUPTED)
