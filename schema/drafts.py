"""Writing files so that they appear whole or not at all."""

import glob
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from caspdb.schema.errors import CaspdbError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A scratch path on the same file system, to fill and then rename to `path`. It goes with the block."""
    if not path.parent.is_dir():
        raise CaspdbError(f"cannot write {path}: there is no folder {path.parent}")
    discard_drafts(path)
    try:
        folder = Path(tempfile.mkdtemp(prefix=_prefix(path), dir=path.parent))
    except OSError as error:
        raise CaspdbError(f"cannot write {path}: {error.strerror}") from error
    with _claimed(folder):
        yield folder / f"draft{path.suffix}"


def discard_drafts(path: Path) -> None:
    """Remove the drafts of `path` that killed processes left. A running process keeps its own."""
    for folder in path.parent.glob(glob.escape(_prefix(path)) + "*"):
        with suppress(OSError), _claimed(folder):
            pass


def _prefix(path: Path) -> str:
    return f".{path.name}.draft-"


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Lock a draft's folder, and remove it afterwards. Raises OSError if the lock is taken."""
    with (folder / "lock").open("a") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            yield
        finally:
            # A network file system cannot remove a folder that holds an open file.
            lock.close()
            shutil.rmtree(folder, ignore_errors=True)
