"""The `caspdb` command. Results go to stdout and messages to stderr.

The exit status is 0 if all was done, 1 after a failure or a rejected input, and 2 for wrong usage.
"""

import atexit
import gc
import logging
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from caspdb.commands import demo, figures, ingest, query, rank, score, standalone, upkeep
from caspdb.commands.interruption import quiet_interruption
from caspdb.commands.options import DB_HELP
from caspdb.commands.terminal import say
from caspdb.schema.errors import CaspdbError, UsageError
from caspdb.schema.release import release

# Plain help starts several times faster than rich's.
app = typer.Typer(
    name="caspdb",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.add_typer(ingest.app, name="ingest")
for _group in (demo, score, standalone, query, rank, figures, upkeep):
    app.add_typer(_group.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"caspdb {release()}")
        raise typer.Exit


@app.callback()
def root(
    db: Annotated[Path | None, typer.Option(metavar="FILE", help=DB_HELP)] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Score protein structure predictions, and analyse them in SQL. Try `caspdb demo`."""


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _tune_process() -> None:
    """Settings that suit a process of our own, and that the library must not impose on another program."""
    # The matrices here are tiny, so BLAS threads would only spin beside the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make no garbage, and none needs finding at exit: this saves a fifth of start-up.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Once glibc has freed one block this large, it stops handing memory back to the system after every file.
    bytes(30 * 2**20)


def main() -> None:
    _tune_process()
    log = logging.getLogger("caspdb")
    log.setLevel(logging.INFO)
    log.handlers = [_Messages()]
    # Libraries' logs are not for users: dask's would add tracebacks to our message about a lost scheduler.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        with quiet_interruption():
            app()
    except Exception as error:
        if not _is_expected(error):
            raise
        say(f"error: {str(error) or 'out of memory'}")
        sys.exit(2 if isinstance(error, UsageError) else 1)


def _is_expected(error: Exception) -> bool:
    """Whether the cause lies with the input or the machine, so that a traceback would not help."""
    from duckdb import Error as DatabaseError

    return isinstance(error, CaspdbError | DatabaseError | OSError | MemoryError | UnicodeError)
