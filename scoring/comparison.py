"""Every measure of one model segment against one native unit: what `compare` and `score` share."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import CA, Chain, Coordinates
from caspdb.scoring.alignment_accuracy import AlignmentAccuracy, alignment_accuracy
from caspdb.scoring.contacts import contact_accuracy
from caspdb.scoring.gdt import Gdt, gdt
from caspdb.scoring.joined_segments import join_segments
from caspdb.scoring.lddt import Lddt, lddt, lddt_ca
from caspdb.scoring.methods import METHODS, Options
from caspdb.scoring.native_unit import NativeUnit
from caspdb.scoring.rigid import FEWEST_PAIRS, rmsd
from caspdb.scoring.tm_score import tm_score

JOINED = 0
"""The segment number of a model's segments taken as one."""
DEVIATION_THRESHOLD = 4.0
"""Per-residue deviations are taken under the GDT superposition for this threshold, as CASP's are."""

Values = dict[str, float | None]


class Comparison:
    """Each result is computed when first asked for, and once."""

    def __init__(self, atoms: Coordinates, native: NativeUnit, options: Options) -> None:
        self.atoms, self.native, self.options = atoms, native, options
        self.ca = np.ascontiguousarray(atoms[:, CA])
        self._values: dict[str, Values] = {}
        self.pair_count = len(native) - int(np.count_nonzero(np.isnan(self.ca[:, 0])))

    @cached_property
    def _starts(self) -> Gdt | None:
        return gdt(self.ca, self.native.ca)

    @cached_property
    def gdt(self) -> Gdt | None:
        search = self.options.search
        return self._starts if search == "default" else gdt(self.ca, self.native.ca, search)

    @cached_property
    def alignment(self) -> AlignmentAccuracy | None:
        return alignment_accuracy(self.ca, self.native.ca, self.native.numbers, self._starts)

    @cached_property
    def lddt(self) -> Lddt | None:
        return lddt(self.atoms, self.native.lddt_reference, self.native.numbers)

    def values(self, method: str) -> Values:
        """A method's measures by name, None where undefined."""
        measures = METHODS[method].measures
        if self.pair_count < FEWEST_PAIRS:
            return dict.fromkeys(measures)
        if method not in self._values:
            self._values[method] = dict(zip(measures, self._measure(method), strict=True))
        return self._values[method]

    def _measure(self, method: str) -> Sequence[float | None]:
        native = self.native
        match method:
            case "gdt":
                totals = (self.gdt.gdt_ts, self.gdt.gdt_ha) if self.gdt else (None, None)
                return *totals, rmsd(self.ca, native.ca), self.pair_count, 100 * self.pair_count / len(native)
            case "tm_score":
                return (tm_score(self.ca, native.ca, self._starts),)
            case "lddt":
                return [
                    found.score if found else None
                    for found in (self.lddt, lddt_ca(self.ca, native.lddt_reference))
                ]
            case "alignment":
                return [getattr(self.alignment, name, None) for name in METHODS[method].measures]
            case "contacts":
                contacts = contact_accuracy(self.ca, native.ca, native.numbers)
                return contacts.cspc, contacts.csns
        return ()

    def note(self, method: str) -> str | None:
        """Why a method's values are missing, or lower than they would seem."""
        if self.pair_count < FEWEST_PAIRS:
            return f"fewer than {FEWEST_PAIRS} residues pair with the native"
        if method == "lddt" and self.lddt is None:
            return "no all-atom lDDT: the model or the native has C-alphas only"
        if method == "lddt" and self.lddt and self.lddt.faulty_residues:
            return f"residues that fail lDDT's stereochemistry check: {self.lddt.faulty_residues}"
        return None

    def per_residue(self) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """Each row's C-alpha deviation in angstroms, and its lDDT; NaN where undefined."""
        undefined = np.full(len(self.native), np.nan)
        if self._starts is None:
            return undefined, undefined
        moved = self._starts.superposition(DEVIATION_THRESHOLD).apply(self.ca)
        return np.linalg.norm(
            moved - self.native.ca, axis=1
        ), self.lddt.per_residue if self.lddt else undefined


def comparisons(segments: dict[int, Chain], native: NativeUnit, options: Options) -> dict[int, Comparison]:
    """A comparison for each of a model's segments by number, or one for them all if they are to be joined."""
    paired = {number: native.paired(chain) for number, chain in segments.items()}
    if (
        options.join_segments
        and len(paired) > 1
        and (joined := join_segments(list(paired.values()))) is not None
    ):
        paired = {JOINED: joined}
    return {number: Comparison(atoms, native, options) for number, atoms in paired.items()}
