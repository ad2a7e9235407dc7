"""How every kernel of the project is compiled.

Numba's cache notices a change only in the file that defines a kernel. After editing a kernel that other
files call, delete the `*.nbi` files in `__pycache__`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

from caspdb.scoring.compile_notice import announce_compiling

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    # Fused multiply-adds only: NaN keeps its meaning, and sums keep their written order.
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
}


announce_compiling()


def kernel(function: Function) -> Function:
    """Compile on first call and keep the machine code on disk. It runs without the GIL."""
    return cast(Function, njit(cache=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels that call it. Python cannot call it."""
    return cast(Function, njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))
