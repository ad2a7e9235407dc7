"""Messages and progress bars, on stderr. Users' text is shown, never obeyed."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from caspdb.queries.spreadsheet import CONTROLS
from caspdb.schema.work import Progress, unwatched

MAX_LISTED = 20
_CONTROL = re.compile(f"[{CONTROLS}\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with the characters that a terminal would act on spelt out."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def say_some(messages: Sequence[str], where_all_are: str = "") -> None:
    for message in messages[:MAX_LISTED]:
        say(message)
    if len(messages) > MAX_LISTED:
        say(f"... and {len(messages) - MAX_LISTED:,} more{where_all_are}")


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(description, total=None)

        def advance(done: int, total: int | None) -> None:
            # A job of several stages fills the bar once for each.
            if bar.tasks[0].finished:
                bar.reset(task)
            bar.update(task, advance=done, total=total)

        yield advance
