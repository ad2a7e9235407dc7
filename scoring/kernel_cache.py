"""Numba's cache of machine code, with three changes. They use its internals, so its version is pinned.

- It goes stale when any module here changes. Numba watches only a kernel's own file, not those it inlines.
- A hit does not load the compiler, which takes longer than scoring a thousand models.
- The first miss tells the user why the run is slow.
"""

import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _source_digest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        compiled = self._load_overload(signature, context)
        if compiled is None:
            _announce()
        return compiled


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


@cache
def _announce() -> None:
    logging.getLogger("caspdb").info("Compiling the scoring kernels for this machine. This happens once.")
