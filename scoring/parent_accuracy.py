"""The threading measures of a model segment: its alignment to its parent, against a reference alignment."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import Coordinates
from caspdb.scoring.comparison import Comparison, Values
from caspdb.scoring.native_unit import NativeUnit
from caspdb.scoring.rebuilt_alignment import rebuild_alignment
from caspdb.scoring.template_match import match_template
from caspdb.scoring.threading_accuracy import threading_accuracy

Pairs: TypeAlias = NDArray[np.int32]
"""(k, 2): a target position, and the row of the parent's residue that it is aligned to."""

OWN_REFERENCE = "our own"


@dataclass(frozen=True, eq=False)
class Parent:
    """A loaded template that some segment names. The models of a batch share one object for it."""

    name: str
    sequence: str
    ca: Coordinates
    references: dict[str, Pairs] = field(default_factory=dict)
    """Imported alignments with the target, by the method that made them."""


def parent_accuracy(
    comparison: Comparison, parents: Sequence[Parent], stated: Pairs | None
) -> tuple[Values, str]:
    """The measures on the first parent that the model aligns with, and a note on what they are against.

    `stated` is an AL submission's own alignment; a TS model's is rebuilt from its coordinates. Where several
    references are imported for the parent, the model gets the one that it agrees with best.
    """
    native = comparison.native
    for parent in parents:
        predicted = (
            rebuild_alignment(comparison.ca, parent.ca) if stated is None else _partners(native, stated)
        )
        if predicted is None:
            continue
        results = {
            name: result
            for name, reference in _references(native, parent).items()
            if (result := threading_accuracy(predicted, reference)) is not None
        }
        if results:
            name, best = max(results.items(), key=lambda entry: (entry[1].acrct, entry[1].asp4))
            return asdict(best), f"on {parent.name}, against {name} alignment"
    return {}, "no alignment with a parent could be recovered" if parents else "no parent is loaded"


@lru_cache(maxsize=64)
def _references(native: NativeUnit, parent: Parent) -> dict[str, NDArray[np.integer]]:
    if parent.references:
        return {f"the {name}": _partners(native, pairs) for name, pairs in sorted(parent.references.items())}
    match = match_template(native.ca, native.chain.sequence, parent.ca, parent.sequence)
    return {OWN_REFERENCE: match.partners} if match else {}


def _partners(native: NativeUnit, pairs: Pairs) -> NDArray[np.integer]:
    rows = native.rows_of(pairs[:, 0])
    partners = np.full(len(native), -1, np.int32)
    partners[rows[rows >= 0]] = pairs[rows >= 0, 1]
    return partners
