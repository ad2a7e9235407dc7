"""Moves between the lanes of one vector, for dynamic programming along a row."""

from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

from caspdb.scoring.compiled import inlined
from caspdb.scoring.lanes import LANES, Lanes, where


def _shuffle(sources: list[int]) -> Any:
    """A function of two vectors whose lane k is lane `sources[k]` of the two laid end to end."""

    @intrinsic
    def shuffle(_: Any, first: Any, second: Any) -> Any:
        order = ir.Constant(ir.VectorType(ir.IntType(32), LANES), sources)
        return first(first, second), lambda context, builder, _, values: builder.shuffle_vector(
            *values, order
        )

    return shuffle


def _from_previous_group(size: int) -> Any:
    """In every second group of `size` lanes, the last lane of the group before; elsewhere no change."""
    return _shuffle([lane - lane % size - 1 if lane & size else lane for lane in range(LANES)])


shift_in = _shuffle(list(range(LANES - 1, 2 * LANES - 1)))
"""`shift_in(before, lanes)`: the last lane of `before`, then all of `lanes` but its last."""

_from_last = _shuffle([LANES - 1] * LANES)
_across_ones, _across_twos, _across_fours, _across_eights = map(_from_previous_group, (1, 2, 4, 8))


@inlined
def smaller(first: Lanes, second: Lanes) -> Lanes:
    """The minimum, lane by lane."""
    return where(first < second, first, second)


@inlined
def spread_last(lanes: Lanes) -> Lanes:
    """The last lane's value in every lane."""
    return _from_last(lanes, lanes)


@inlined
def running_minimum(lanes: Lanes) -> Lanes:
    """In each lane, the least of itself and all earlier lanes."""
    lanes = smaller(lanes, _across_ones(lanes, lanes))
    lanes = smaller(lanes, _across_twos(lanes, lanes))
    lanes = smaller(lanes, _across_fours(lanes, lanes))
    return smaller(lanes, _across_eights(lanes, lanes))
