"""Telling the user why a first run is slow."""

import logging

from numba.core import event

log = logging.getLogger("caspdb")


class _Notice(event.Listener):  # type: ignore[misc]
    is_given = False

    def on_start(self, _: event.Event) -> None:
        if not self.is_given:
            self.is_given = True
            log.info("Compiling the scoring kernels for this machine. This happens once.")

    def on_end(self, _: event.Event) -> None:
        pass


def announce_compiling() -> None:
    """Log a line when a kernel first has to be compiled; nothing if all come from the cache."""
    event.register("numba:compile", _Notice())
