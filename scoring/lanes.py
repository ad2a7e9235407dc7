"""Sixteen floats as one number, for kernels that the compiler would not vectorise unaided.

Inside a kernel, `Lanes` take + - * / and comparisons, with each other or with plain numbers, and a comparison
gives a mask that takes & and |. They are LLVM's generic vectors, so any CPU runs them at its own width.
`where` and `sqrt` accept plain numbers too, which lets one function serve both.

Lanes are float32 unless they come from a float64 array, and the two precisions do not mix.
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
"""Rows of `LANES` bytes that fill a vector as wide as float32 lanes."""

Lanes: TypeAlias = Any
"""`LANES` floats. They exist only inside compiled code."""


class _VectorType(types.Type):  # type: ignore[misc]
    """Numba's name for an LLVM vector."""


_singles, _doubles, _mask = _VectorType("Lanes"), _VectorType("DoubleLanes"), _VectorType("LaneMask")
_ELEMENTS = {_singles: types.float32, _doubles: types.float64}
_VECTORS = {element: vector for vector, element in _ELEMENTS.items()}


def _llvm_type(kind: Any) -> Any:
    element = {_singles: ir.FloatType(), _doubles: ir.DoubleType(), _mask: ir.IntType(1)}[kind]
    return ir.VectorType(element, LANES)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _llvm_type(kind))


def _as_vectors(context: Any, builder: Any, values: Any, kinds: Any, target: Any) -> list[Any]:
    """The values, with each plain number copied into every lane of the target type."""
    return [
        value
        if isinstance(kind, _VectorType)
        else _repeat(builder, context.cast(builder, value, kind, _ELEMENTS[target]), _llvm_type(target))
        for value, kind in zip(values, kinds, strict=True)
    ]


def _repeat(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _integers(32, vector.count)(None))


def _integers(width: int, count: int = LANES) -> Any:
    return ir.VectorType(ir.IntType(width), count)


def _define(functions: list[Any], operand: Any, result: Any, emit: Callable[..., Any]) -> None:
    """Teach numba a binary operator, given the function that emits its instruction."""

    def typer(left: Any, right: Any) -> Any:
        return result if operand in (left, right) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_as_vectors(context, builder, values, signature.args, operand))

    for function in functions:
        type_callable(function)(lambda _: typer)
        for kinds in ((operand, operand), (operand, types.Number), (types.Number, operand)):
            lower_builtin(function, *kinds)(lower)


_FUSED = ("contract",)
for _kind in _ELEMENTS:
    _define([operator.add, operator.iadd], _kind, _kind, lambda b, x, y: b.fadd(x, y, flags=_FUSED))
    _define([operator.sub, operator.isub], _kind, _kind, lambda b, x, y: b.fsub(x, y, flags=_FUSED))
    _define([operator.mul, operator.imul], _kind, _kind, lambda b, x, y: b.fmul(x, y, flags=_FUSED))
    _define([operator.truediv], _kind, _kind, lambda b, x, y: b.fdiv(x, y))
    _define([operator.lt], _kind, _mask, lambda b, x, y: b.fcmp_ordered("<", x, y))
    _define([operator.le], _kind, _mask, lambda b, x, y: b.fcmp_ordered("<=", x, y))
    _define([operator.gt], _kind, _mask, lambda b, x, y: b.fcmp_ordered(">", x, y))
    _define([operator.ge], _kind, _mask, lambda b, x, y: b.fcmp_ordered(">=", x, y))
_define([operator.and_], _mask, _mask, lambda b, x, y: b.and_(x, y))
_define([operator.or_], _mask, _mask, lambda b, x, y: b.or_(x, y))


def _holds(array: Any) -> Any:
    """The element type of a C-ordered array; None for anything else."""
    return array.dtype if isinstance(array, types.Array) and array.layout == "C" else None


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
    """`load(array, (row, column))`: the values from there on, in a C-ordered float array. Unchecked."""
    kind = _VECTORS.get(_holds(array))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4, typ=_llvm_type(kind))

    return (kind(array, index), emit) if kind else None


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """`store(array, (row, column), lanes)`: the reverse of `load`."""
    kind = _VECTORS.get(_holds(array))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return (types.void(array, index, kind), emit) if kind else None


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every float32 lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_vectors(context, builder, values, signature.args, _singles)[0]

    return _singles(number), emit


@intrinsic
def zero_like(_: Any, array: Any) -> Any:
    """Lanes of zero, in the precision of a float array."""
    kind = _VECTORS[array.dtype]
    return kind(array), lambda *_: _llvm_type(kind)(None)


@intrinsic
def pick(_: Any, lanes: Any, lane: Any) -> Any:
    """The value in one lane."""
    signature = _ELEMENTS[lanes](lanes, types.intp)
    return signature, lambda context, builder, _, values: builder.extract_element(*values)


@intrinsic
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """Lane by lane, `chosen if condition else otherwise`."""
    if condition != _mask:
        signature = types.float64(types.boolean, types.float64, types.float64)
        return signature, lambda context, builder, _, values: builder.select(*values)
    kind = _doubles if _doubles in (chosen, otherwise) else _singles

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(*_as_vectors(context, builder, values, signature.args, kind))

    return kind(condition, chosen, otherwise), emit


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    """The square root of each lane."""
    kind = value if value in _ELEMENTS else types.float64
    suffix = f"v{LANES}f{_ELEMENTS[kind].bitwidth}" if kind in _ELEMENTS else "f64"

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(values[0].type, [values[0].type])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, shape, f"llvm.sqrt.{suffix}"), values
        )

    return kind(kind), emit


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

    return (types.void(array, index, value), emit) if _holds(array) == types.uint8 else None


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
        return builder.sitofp(total, _llvm_type(_singles))

    return (
        (_singles(array, types.intp, types.intp, types.uint8), emit) if _holds(array) == types.uint8 else None
    )
