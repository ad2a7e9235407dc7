"""A database for assessing protein structure prediction.

Names load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from caspdb.database import Database
    from caspdb.database_file import upgrade
    from caspdb.schema.errors import CaspdbError, InputError, UsageError
    from caspdb.standalone.frames import align, compare

__all__ = ["CaspdbError", "Database", "InputError", "UsageError", "align", "compare", "upgrade"]

_HOMES = {
    "Database": "database",
    "upgrade": "database_file",
    **dict.fromkeys(("CaspdbError", "InputError", "UsageError"), "schema.errors"),
    **dict.fromkeys(("align", "compare"), "standalone.frames"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'caspdb' has no attribute {name!r}")
    return getattr(import_module(f"caspdb.{_HOMES[name]}"), name)
