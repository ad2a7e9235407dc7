"""The local distance difference test, which needs no superposition (Mariani et al. 2013)."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import ATOM_NAMES, CA, SLOTS, Coordinates
from caspdb.scoring.kept_distances import Neighbours, count_kept, find_neighbours
from caspdb.scoring.stereochemistry import Chemistry, chemistry_of, remove_implausible

_RING = (("CD1", "CD2"), ("CE1", "CE2"))
SYMMETRIC_ATOMS = {
    "D": (("OD1", "OD2"),),
    "E": (("OE1", "OE2"),),
    "F": _RING,
    "L": (("CD1", "CD2"),),
    "R": (("NH1", "NH2"),),
    "V": (("CG1", "CG2"),),
    "Y": _RING,
}
"""Atoms whose names may be exchanged, all of a residue's pairs together."""


@dataclass(frozen=True)
class Lddt:
    """The share of the native's local distances that a model keeps, from 0 to 1."""

    score: float
    per_residue: NDArray[np.float64]
    """(n,) the same over each residue's own distances; NaN where the native has none."""
    faulty_residues: int = 0
    """How many lost atoms to the stereochemistry check."""


@dataclass(frozen=True)
class _Distances:
    """A native's pairs, and the (n,) counts that a perfect model reaches on them."""

    neighbours: Neighbours
    attainable: NDArray[np.float64]


@dataclass(frozen=True)
class LddtReference:
    """All that depends on the native alone. It is never changed, so threads may share it."""

    heavy_atoms: _Distances
    c_alphas: _Distances
    symmetric_to_fixed: Neighbours
    renaming: NDArray[np.intp]
    """(n * SLOTS,) the atom that each becomes when symmetric names are exchanged."""
    chemistry: Chemistry
    is_all_atom: bool

    def __len__(self) -> int:
        return len(self.c_alphas.attainable)


def lddt_reference(native: Coordinates, sequence: str) -> LddtReference:
    """Prepare an (n, SLOTS, 3) native of at least one row, NaN where absent, for any number of models."""
    _require_shape("native", native, (len(sequence), SLOTS, 3))
    slots = np.array([_exchanged_slots(letter) for letter in sequence])
    is_fixed = slots == np.arange(SLOTS)
    return LddtReference(
        heavy_atoms=_distances(native),
        c_alphas=_distances(native[:, CA, None]),
        symmetric_to_fixed=find_neighbours(native, is_fixed, ~is_fixed),
        renaming=(slots + SLOTS * np.arange(len(sequence))[:, None]).ravel(),
        chemistry=chemistry_of(sequence),
        is_all_atom=_is_all_atom(native),
    )


def lddt(
    model: Coordinates,
    reference: LddtReference,
    numbers: NDArray[np.int32] | None = None,
    check_stereochemistry: bool = True,
) -> Lddt | None:
    """Heavy-atom lDDT of an (n, SLOTS, 3) model, paired by row with the native.

    Distances to atoms that are absent (NaN), or that fail the check, count as lost. `numbers` are the
    rows' positions in the target, by default consecutive. None when either structure has only C-alphas,
    or the native has no distance to keep.
    """
    _require_shape("model", model, (len(reference), SLOTS, 3))
    if numbers is not None:
        _require_shape("numbers", numbers, (len(reference),))
    if not (reference.is_all_atom and _is_all_atom(model)):
        return None
    checked = remove_implausible(model, reference.chemistry, numbers) if check_stereochemistry else model
    is_faulty = (np.isnan(checked[:, :, 0]) != np.isnan(model[:, :, 0])).any(axis=1)
    result = _score(_best_named(checked, reference), reference.heavy_atoms)
    return result and replace(result, faulty_residues=int(is_faulty.sum()))


def lddt_ca(model_ca: Coordinates, reference: LddtReference) -> Lddt | None:
    """lDDT of (n, 3) C-alphas, with no check. None when the native has no distance to keep."""
    _require_shape("model_ca", model_ca, (len(reference), 3))
    return _score(model_ca[:, None], reference.c_alphas)


def _require_shape(name: str, array: NDArray[np.generic], shape: tuple[int, ...]) -> None:
    # The compiled loops do not check their indices.
    if array.shape != shape:
        raise ValueError(
            f"{name} has shape {array.shape}, not {shape}: give one row per residue of the unit."
        )


@cache
def _exchanged_slots(letter: str) -> tuple[int, ...]:
    slots = list(range(SLOTS))
    for pair in SYMMETRIC_ATOMS.get(letter, ()):
        first, second = map(ATOM_NAMES[letter].index, pair)
        slots[first], slots[second] = second, first
    return tuple(slots)


def _is_all_atom(atoms: Coordinates) -> bool:
    is_present = ~np.isnan(atoms[:, :, 0])
    return bool(np.count_nonzero(is_present) > np.count_nonzero(is_present[:, CA]))


def _distances(native: Coordinates) -> _Distances:
    every_atom = np.ones(native.shape[:2], np.bool_)
    neighbours = find_neighbours(native, every_atom, every_atom)
    return _Distances(neighbours, count_kept(native, neighbours).sum(axis=0))


def _best_named(model: Coordinates, reference: LddtReference) -> Coordinates:
    """Each residue under the naming that keeps more of its distances to atoms whose names are certain."""
    renamed = model.reshape(-1, 3).take(reference.renaming, axis=0).reshape(model.shape)
    _, as_given = count_kept(model, reference.symmetric_to_fixed)
    _, as_renamed = count_kept(renamed, reference.symmetric_to_fixed)
    keeps_names = as_given >= as_renamed
    return np.where(keeps_names[:, None, None], model, renamed)


def _score(model: Coordinates, distances: _Distances) -> Lddt | None:
    attainable = distances.attainable
    if not attainable.any():
        return None
    kept = count_kept(model, distances.neighbours).sum(axis=0)
    per_residue = np.divide(kept, attainable, out=np.full(len(kept), np.nan), where=attainable > 0)
    return Lddt(float(kept.sum() / attainable.sum()), per_residue)
