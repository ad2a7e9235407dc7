"""Writing files so that they appear whole or not at all."""

import glob
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from caspdb.schema.errors import CaspdbError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A scratch path on the same file system, to fill and then rename to `path`.

    Leaving the block removes the draft, and any that a killed process left behind.
    """
    if not path.parent.is_dir():
        raise CaspdbError(f"cannot write {path}: there is no folder {path.parent}")
    prefix = f".{path.name}.draft-"
    try:
        yield Path(tempfile.mkdtemp(prefix=prefix, dir=path.parent)) / f"draft{path.suffix}"
    finally:
        for folder in path.parent.glob(glob.escape(prefix) + "*"):
            shutil.rmtree(folder, ignore_errors=True)
