"""The least-squares rigid fit, from sums over pairs of points (Horn 1987).

The code has no branch, so it fits once, given floats, or `LANES` times at once, given lanes.

The best rotation is the top eigenvector of a symmetric 4x4 matrix, read as a quaternion. It is found here by
squaring that matrix repeatedly. Unlike the characteristic polynomial, this needs no special case where the
top eigenvalue repeats (collinear or coincident points), and a quaternion cannot describe a mirror image.
"""

from typing import Any, TypeAlias

from caspdb.scoring.compiled import inlined
from caspdb.scoring.lanes import sqrt, where

Values: TypeAlias = tuple[Any, ...]
"""A tuple of floats, or of lanes."""

SUMS = 16
"""Terms that a fit needs, each summed over pairs with any weights. With model (x, y, z) and native (u, v, w):
1, x, y, z, u, v, w, xu, xv, xw, yu, yv, yw, zu, zv, zw."""

MOTION = 12
"""Values in a fit: the rotation row by row, then the translation."""

_TINY = 1e-12


@inlined
def pair_terms(x: Any, y: Any, z: Any, u: Any, v: Any, w: Any, weight: Any) -> Values:
    """What one pair adds to the `SUMS` sums. Centre points first if the sums are float32."""
    x, y, z = weight * x, weight * y, weight * z
    first_order = weight, x, y, z, weight * u, weight * v, weight * w
    return first_order + (x * u, x * v, x * w, y * u, y * v, y * w, z * u, z * v, z * w)  # noqa: RUF005


@inlined
def fit(sums: Values, squarings: int) -> Values:
    """The `MOTION` values that best move the model onto the native; the identity if the sums are empty.

    The squared error left is within about 2**-squarings of the least, relative to the points' own spread.
    """
    weight, x, y, z, u, v, w, xu, xv, xw, yu, yv, yw, zu, zv, zw = sums
    share = 1.0 / (weight + _TINY * _TINY)
    x, y, z = x * share, y * share, z * share
    matrix = _horn_matrix(
        (xu - x * u, xv - x * v, xw - x * w),
        (yu - y * u, yv - y * v, yw - y * w),
        (zu - z * u, zv - z * v, zw - z * w),
    )
    for _ in range(squarings):
        matrix = _scaled_square(matrix)
    xx, xy, xz, yx, yy, yz, zx, zy, zz = _rotation(_largest_column(matrix))
    shift_x = u * share - xx * x - xy * y - xz * z
    shift_y = v * share - yx * x - yy * y - yz * z
    shift_z = w * share - zx * x - zy * y - zz * z
    return xx, xy, xz, yx, yy, yz, zx, zy, zz, shift_x, shift_y, shift_z


@inlined
def squared_gap(motion: Values, x: Any, y: Any, z: Any, u: Any, v: Any, w: Any) -> Any:
    """The squared distance from model point (x, y, z), once moved, to native point (u, v, w)."""
    xx, xy, xz, yx, yy, yz, zx, zy, zz, shift_x, shift_y, shift_z = motion
    dx = shift_x - u + xx * x + xy * y + xz * z
    dy = shift_y - v + yx * x + yy * y + yz * z
    dz = shift_z - w + zx * x + zy * y + zz * z
    return dx * dx + dy * dy + dz * dz


@inlined
def _horn_matrix(x_row: Values, y_row: Values, z_row: Values) -> Values:
    """The upper triangle, by rows, with the diagonal raised until the top eigenvalue is also the largest."""
    (xu, xv, xw), (yu, yv, yw), (zu, zv, zw) = x_row, y_row, z_row
    squares = xu * xu + xv * xv + xw * xw + yu * yu + yv * yv + yw * yw + zu * zu + zv * zv + zw * zw
    lift = sqrt(squares) + _TINY
    return (
        lift + xu + yv + zw, yw - zv, zu - xw, xv - yu,
        lift + xu - yv - zw, xv + yu, zu + xw,
        lift - xu + yv - zw, yw + zv,
        lift - xu - yv + zw,
    )  # fmt: skip


@inlined
def _scaled_square(matrix: Values) -> Values:
    """The square of a symmetric 4x4 matrix over the square of its trace, which keeps it in range."""
    a, b, c, d, e, f, g, h, i, j = matrix
    trace = (a + e) + (h + j)
    scale = 1.0 / (trace * trace)
    return (
        scale * (a * a + b * b + c * c + d * d),
        scale * (a * b + b * e + c * f + d * g),
        scale * (a * c + b * f + c * h + d * i),
        scale * (a * d + b * g + c * i + d * j),
        scale * (b * b + e * e + f * f + g * g),
        scale * (b * c + e * f + f * h + g * i),
        scale * (b * d + e * g + f * i + g * j),
        scale * (c * c + f * f + h * h + i * i),
        scale * (c * d + f * g + h * i + i * j),
        scale * (d * d + g * g + i * i + j * j),
    )


@inlined
def _largest_column(matrix: Values) -> Values:
    """Every column of a high power lies along the top eigenvector; the longest does so most exactly."""
    a, b, c, d, e, f, g, h, i, j = matrix
    left = _either(e > a, (b, e, f, g), (a, b, c, d))
    right = _either(j > h, (d, g, i, j), (c, f, h, i))
    return _either(where(j > h, j, h) > where(e > a, e, a), right, left)


@inlined
def _either(condition: Any, chosen: Values, otherwise: Values) -> Values:
    return (
        where(condition, chosen[0], otherwise[0]),
        where(condition, chosen[1], otherwise[1]),
        where(condition, chosen[2], otherwise[2]),
        where(condition, chosen[3], otherwise[3]),
    )


@inlined
def _rotation(quaternion: Values) -> Values:
    """The rotation, row by row, of a quaternion of any length."""
    r, i, j, k = quaternion
    scale = 2.0 / (r * r + i * i + j * j + k * k)
    return (
        1.0 - scale * (j * j + k * k), scale * (i * j - k * r), scale * (i * k + j * r),
        scale * (i * j + k * r), 1.0 - scale * (i * i + k * k), scale * (j * k - i * r),
        scale * (i * k - j * r), scale * (j * k + i * r), 1.0 - scale * (i * i + j * j),
    )  # fmt: skip
