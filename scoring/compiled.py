"""How every kernel of the project is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

from caspdb.scoring.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    # Fused multiply-adds only: NaN keeps its meaning, and sums keep their written order.
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile on first call and keep the machine code on disk. It runs without the GIL."""
    dispatcher = njit(**_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels that call it. Python cannot call it."""
    return cast(Function, njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))
