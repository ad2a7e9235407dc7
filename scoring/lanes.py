"""Sixteen float32 values as one number, for kernels that the compiler would not vectorise unaided.

Inside a kernel, `Lanes` take + - * / and comparisons, with each other or with plain numbers, and a comparison
gives a mask that takes & and |. They are LLVM's generic vectors, so any CPU runs them at its own width.
`where` and `sqrt` accept plain numbers too, which lets one function serve both float64 and lanes.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
BYTE_ROWS = 4
"""Rows of `LANES` bytes that fill a vector as wide as the lanes."""

Lanes: TypeAlias = Any
"""`LANES` float32 values. They exist only inside compiled code."""

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_FLAGS = ir.VectorType(ir.IntType(1), LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    """Numba's name for an LLVM vector."""


_lanes = _VectorType("Lanes")
_mask = _VectorType("LaneMask")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS if kind == _lanes else _FLAGS)


def _widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """The value itself if it is a vector, else a copy of it in every lane."""
    if isinstance(kind, _VectorType):
        return value
    return _repeat(builder, context.cast(builder, value, kind, types.float32), _FLOATS)


def _repeat(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _integers(32, vector.count)(None))


def _integers(width: int, count: int = LANES) -> Any:
    return ir.VectorType(ir.IntType(width), count)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


def _define(functions: list[Any], operand: Any, result: Any, emit: Callable[..., Any]) -> None:
    """Teach numba a binary operator, given the function that emits its instruction."""

    def typer(left: Any, right: Any) -> Any:
        return result if operand in (left, right) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, value, kind) for value, kind in pairs))

    for function in functions:
        type_callable(function)(lambda _: typer)
        for kinds in ((operand, operand), (operand, types.Number), (types.Number, operand)):
            lower_builtin(function, *kinds)(lower)


_FUSED = ("contract",)
_define([operator.add, operator.iadd], _lanes, _lanes, lambda b, x, y: b.fadd(x, y, flags=_FUSED))
_define([operator.sub, operator.isub], _lanes, _lanes, lambda b, x, y: b.fsub(x, y, flags=_FUSED))
_define([operator.mul, operator.imul], _lanes, _lanes, lambda b, x, y: b.fmul(x, y, flags=_FUSED))
_define([operator.truediv], _lanes, _lanes, lambda b, x, y: b.fdiv(x, y))
_define([operator.lt], _lanes, _mask, lambda b, x, y: b.fcmp_ordered("<", x, y))
_define([operator.le], _lanes, _mask, lambda b, x, y: b.fcmp_ordered("<=", x, y))
_define([operator.gt], _lanes, _mask, lambda b, x, y: b.fcmp_ordered(">", x, y))
_define([operator.ge], _lanes, _mask, lambda b, x, y: b.fcmp_ordered(">=", x, y))
_define([operator.and_], _mask, _mask, lambda b, x, y: b.and_(x, y))
_define([operator.or_], _mask, _mask, lambda b, x, y: b.or_(x, y))


def _is_packed(array: Any, dtype: Any = types.float32) -> bool:
    return isinstance(array, types.Array) and array.dtype == dtype and array.layout == "C"


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Where `array[index]` lies, for a call whose first two arguments are those."""
    (array_type, index_type), (array, index) = signature.args[:2], values[:2]
    if isinstance(index_type, types.BaseTuple):
        parts = list(zip(cgutils.unpack_tuple(builder, index), index_type, strict=True))
    else:
        parts = [(index, index_type)]
    indices = [context.cast(builder, value, kind, types.intp) for value, kind in parts]
    view = context.make_array(array_type)(context, builder, array)
    pointer = cgutils.get_item_pointer(context, builder, array_type, view, indices)
    return builder.bitcast(
        pointer, ir.VectorType(context.get_data_type(array_type.dtype), LANES).as_pointer()
    )


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """`load(array, (row, column))`: the values from there on, in a C-ordered float32 array. Unchecked."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4, typ=_FLOATS)

    return (_lanes(array, index), emit) if _is_packed(array) else None


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """`store(array, (row, column), lanes)`: the reverse of `load`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return (types.void(array, index, _lanes), emit) if _is_packed(array) else None


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""
    return _lanes(number), lambda context, builder, _, values: _widen(context, builder, values[0], number)


@intrinsic
def pick(_: Any, lanes: Any, lane: Any) -> Any:
    """The value in one lane."""
    return types.float32(_lanes, types.intp), lambda context, builder, _, values: builder.extract_element(
        *values
    )


@intrinsic
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """Lane by lane, `chosen if condition else otherwise`."""
    if condition != _mask:
        signature = types.float64(types.boolean, types.float64, types.float64)
        return signature, lambda context, builder, _, values: builder.select(*values)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return builder.select(*(_widen(context, builder, value, kind) for value, kind in pairs))

    return _lanes(condition, chosen, otherwise), emit


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    """The square root of each lane."""
    kind, name = (_lanes, f"llvm.sqrt.v{LANES}f32") if value == _lanes else (types.float64, "llvm.sqrt.f64")
    return kind(kind), lambda context, builder, _, values: _call(builder, name, values[0].type, *values)


@intrinsic
def bits(_: Any, mask: Any) -> Any:
    """A mask as an integer, whose lowest bit is the first lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_mask), emit


@intrinsic
def store_bytes(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Like `store`, into a uint8 array. The values, from 0 to 255, are rounded down."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        whole = builder.fptosi(values[2], _integers(32))
        builder.store(
            builder.trunc(whole, _integers(8)), _address(context, builder, signature, values), align=1
        )

    return (types.void(array, index, _lanes), emit) if _is_packed(array, types.uint8) else None


@intrinsic
def count_below(_: Any, array: Any, start: Any, stop: Any, limit: Any) -> Any:
    """In each lane, how many of rows `start:stop` of an (n, LANES) uint8 array hold less than the limit.

    Both ends are multiples of `BYTE_ROWS`, and at most 255 times that apart.
    """
    wide = _integers(8, BYTE_ROWS * LANES)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        blocks = builder.bitcast(
            context.make_array(array)(context, builder, values[0]).data, wide.as_pointer()
        )
        limits, tally = _repeat(builder, values[3], wide), cgutils.alloca_once_value(builder, wide(None))
        first_block, stop_block = (builder.udiv(row, row.type(BYTE_ROWS)) for row in values[1:3])
        with cgutils.for_range(builder, stop_block, first_block) as loop:
            block = builder.load(builder.gep(blocks, [loop.index]), align=1)
            is_below = builder.icmp_unsigned("<", block, limits)
            builder.store(builder.add(builder.load(tally), builder.zext(is_below, wide)), tally)
        tallies, total = builder.load(tally), _integers(32)(None)
        for first in range(0, wide.count, LANES):
            part = builder.shuffle_vector(tallies, tallies, _integers(32)(list(range(first, first + LANES))))
            total = builder.add(total, builder.zext(part, _integers(32)))
        return builder.sitofp(total, _FLOATS)

    return (
        (_lanes(array, types.intp, types.intp, types.uint8), emit) if _is_packed(array, types.uint8) else None
    )
