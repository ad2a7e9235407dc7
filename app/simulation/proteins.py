"""Simulated proteins: compact chains of helices and strands, and imperfect copies of them."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from caspdb.schema.chains import BACKBONE, Chain
from caspdb.simulation.geometry import (
    AMINO_ACIDS,
    ROTAMERS,
    Array,
    alpha_carbons,
    build_atoms,
    placed,
    residue_frames,
    residue_shape,
)

_HELIX, _STRAND = (-62, -42), (-120, 132)
_LOOP_BASINS = np.array([(-70, -25), (-75, 145), (-120, 135), (-90, 0), (60, 40)])
_LOOP_TRIALS = 120
_CLOSEST_ALPHAS, _CLOSEST_ATOMS = 5.0, 3.0
"""In angstroms."""
_LOOP_FLEXIBILITY = 3.0


@dataclass(frozen=True)
class Protein:
    sequence: str
    torsions: Array
    """(n, 2) phi and psi, in degrees."""
    shapes: Array
    is_loop: NDArray[np.bool_]

    def native(self) -> Chain:
        return self._chain(build_atoms(self.torsions, self.shapes))

    def copies(self, errors: Array, random: Generator) -> list[Chain]:
        """A copy for each error, from 0 (exact) to 1 (the fold is lost), made by disturbing the torsions."""
        # A longer chain has more joints, each with a longer lever.
        degrees = 14 * np.asarray(errors) ** 2 * (80 / len(self.sequence))
        spread = degrees[:, None, None] * np.where(self.is_loop, _LOOP_FLEXIBILITY, 1)[:, None]
        torsions = self.torsions + spread * random.standard_normal((len(degrees), *self.torsions.shape))
        return [self._chain(atoms) for atoms in build_atoms(torsions, self.shapes)]

    def _chain(self, atoms: Array) -> Chain:
        count = len(self.sequence)
        centred = (atoms - np.nanmean(atoms[:, 0], axis=0)).astype(np.float32)
        return Chain("A", self.sequence, np.arange(1, count + 1, dtype=np.int32), " " * count, centred)


def simulate_protein(length: int, random: Generator) -> Protein:
    """Grow the chain an element at a time, by the loop that packs it most closely, then fit side chains."""
    torsions, is_loop = np.tile(np.array(_HELIX, float), (8, 1)), [False] * 8
    while len(torsions) < length:
        loop = int(random.integers(3, 6))
        kind, size = (
            (_HELIX, random.integers(9, 17)) if random.random() < 0.6 else (_STRAND, random.integers(5, 9))
        )
        trials = np.tile(np.array(kind, float), (_LOOP_TRIALS, loop + int(size), 1))
        trials[:, :loop] = random.choice(_LOOP_BASINS, (_LOOP_TRIALS, loop))
        trials[:, :loop] += random.normal(0, 12, (_LOOP_TRIALS, loop, 2))
        torsions = np.concatenate([torsions, trials[np.argmin(_packing_costs(torsions, trials))]])
        is_loop += [True] * loop + [False] * int(size)
    torsions = torsions[:length]
    letters, shapes = zip(*_side_chains(torsions, random), strict=True)
    return Protein("".join(letters), torsions, np.array(shapes), np.array(is_loop[:length]))


def _distances(points: Array, others: Array) -> Array:
    squares = (points**2).sum(-1)[..., None] + (others**2).sum(-1) - 2 * points @ others.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def _packing_costs(torsions: Array, trials: Array) -> Array:
    frames = residue_frames(torsions)
    joined = np.concatenate([np.broadcast_to(torsions[-1], (len(trials), 1, 2)), trials], axis=1)
    built, added = alpha_carbons(frames), alpha_carbons(frames[-1] @ residue_frames(joined))[:, 1:]
    overlap = np.maximum(_CLOSEST_ALPHAS - _distances(added, built[:-1]), 0).sum(axis=(1, 2))
    return np.asarray(np.linalg.norm(added - built.mean(axis=0), axis=-1).mean(axis=1) + 20 * overlap)


def _side_chains(torsions: Array, random: Generator) -> list[tuple[str, Array]]:
    """For each residue, a random amino acid and rotamer that has room; glycine if none has."""
    options = [(letter, residue_shape(letter, rotamer)) for letter in AMINO_ACIDS for rotamer in ROTAMERS]
    sides = np.array([shape[len(BACKBONE) :] for _, shape in options])
    frames = residue_frames(torsions)
    atoms, alphas = build_atoms(torsions, residue_shape("G", ROTAMERS[0])), alpha_carbons(frames)
    chosen = []
    for index, frame in enumerate(frames):
        is_near = np.linalg.norm(alphas - alphas[index], axis=1) < 15
        is_near[index] = False
        trials = placed(frame, sides)
        clashes = _distances(trials, atoms[is_near].reshape(-1, 3)) < _CLOSEST_ATOMS
        # The next peptide's atoms are bonded too closely to CB to count as clashing with it.
        pick = random.choice(np.flatnonzero(~clashes[:, 1:].any(axis=(1, 2))))
        atoms[index, len(BACKBONE) :] = trials[pick]
        chosen.append(options[pick])
    return chosen
