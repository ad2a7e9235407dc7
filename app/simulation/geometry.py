"""Building atoms from torsion angles, with ideal bonds and angles.

An atom's frame is a 4 x 4 matrix with the atom at the origin, x along the bond that leads to it, and the
atom before that bond on the side of positive y.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caspdb.schema.chains import ATOM_NAMES, BACKBONE, SLOTS
from caspdb.scoring.ideal_geometry import ideal_geometry

Array: TypeAlias = NDArray[np.float64]

_OXYGEN = BACKBONE.index("O")
_CA_C = 1.525
_BRANCH_OFFSETS = {"I": -122, "T": -120, "V": 123}
"""Degrees from the first gamma atom to the second."""
_OUTER_TORSIONS = {
    **dict.fromkeys("ACGSTV", ()),
    **dict.fromkeys("DN", (-20, 160)),
    **dict.fromkeys("EQ", (180, -20, 160)),
    "F": (90, -90, 180, 180, 0),
    "H": (-75, 105, 180, 180),
    "I": (170,),
    "K": (180, 180, 180),
    "L": (175, -62),
    "M": (180, 70),
    "R": (180, 180, 180, 0, 180),
    "W": (90, -90, 180, 180, 0, 180, 180, 0),
    "Y": (90, -90, 180, 180, 0, 180),
}
"""The torsion that places each atom beyond the gamma atoms. Proline, whose ring ties phi, is left out."""

AMINO_ACIDS = "".join(sorted(_OUTER_TORSIONS))
ROTAMERS = (-60, 60, 180)


def step(bond: float, angle: float, torsion: ArrayLike) -> Array:
    """(..., 4, 4): the next atom's frame within the present one, for torsions in degrees."""
    twist, turn = np.radians(torsion), np.radians(180 - angle)
    about_x = np.zeros((*np.shape(twist), 4, 4))
    about_x[..., 0, 0] = about_x[..., 3, 3] = 1
    about_x[..., 1, 1] = about_x[..., 2, 2] = np.cos(twist)
    about_x[..., 2, 1], about_x[..., 1, 2] = np.sin(twist), -np.sin(twist)
    cos, sin = np.cos(turn), np.sin(turn)
    bend: Array = np.array(
        [[cos, -sin, 0, bond * cos], [sin, cos, 0, bond * sin], [0, 0, 1, 0], [0, 0, 0, 1]]
    )
    return about_x @ bend


def residue_frames(torsions: Array) -> Array:
    """(..., n, 4, 4) frames of the carbonyl carbons, for (..., n, 2) phi and psi. The first is the origin."""
    phi, psi = torsions[..., 1:, 0], torsions[..., :-1, 1]
    links = step(1.329, 116.2, psi) @ step(1.459, 121.7, 180) @ step(_CA_C, 111.0, phi)
    frames = np.tile(np.eye(4), (*torsions.shape[:-1], 1, 1))
    for index in range(links.shape[-3]):
        frames[..., index + 1, :, :] = frames[..., index, :, :] @ links[..., index, :, :]
    return frames


def placed(frames: Array, points: Array) -> Array:
    """(..., k, 3) points of (..., 4, 4) frames, in the common frame."""
    return points @ np.swapaxes(frames[..., :3, :3], -1, -2) + frames[..., None, :3, 3]


def alpha_carbons(frames: Array) -> Array:
    return frames[..., :3, 3] - _CA_C * frames[..., :3, 0]


def build_atoms(torsions: Array, shapes: Array) -> Array:
    """(..., n, SLOTS, 3) atoms, for (..., n, 2) torsions and each residue's `residue_shape`."""
    frames = residue_frames(torsions)
    atoms = placed(frames, shapes)
    atoms[..., _OXYGEN, :] = (frames @ step(1.229, 120.1, torsions[..., 1] + 180))[..., :3, 3]
    return atoms


@cache
def residue_shape(letter: str, rotamer: int) -> Array:
    """(SLOTS, 3): a residue's atoms in its own frame, NaN in empty slots and for O, which psi places."""
    names, ideals = ATOM_NAMES[letter], {atoms: mean for atoms, (mean, _) in ideal_geometry(letter).items()}
    ideals |= {atoms[::-1]: mean for atoms, mean in ideals.items()}
    at_alpha = step(_CA_C, 0, 180)
    frames = {"C": np.eye(4), "CA": at_alpha, "N": at_alpha @ step(1.459, 111.0, 0)}
    gammas = (rotamer, rotamer + _BRANCH_OFFSETS[letter]) if letter in _BRANCH_OFFSETS else (rotamer,)
    parents = {"CA": "C"}
    for name, torsion in zip(
        names[len(BACKBONE) :], (122.6, *gammas, *_OUTER_TORSIONS[letter]), strict=False
    ):
        parent = parents[name] = next(other for other in names if (other, name) in ideals)
        frames[name] = frames[parent] @ step(
            ideals[parent, name], ideals[parents[parent], parent, name], torsion
        )
    shape = np.full((SLOTS, 3), np.nan)
    for name, frame in frames.items():
        shape[names.index(name)] = frame[:3, 3]
    return shape
