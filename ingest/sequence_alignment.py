"""Aligning two copies of one protein's sequence, and telling whether only one alignment is best.

This is local alignment for sequences that should be the same but for missing parts, tags and point
mutations. A path pairs residues in runs, spaced as their numbers are. Leaving or joining a run costs little
where either side is visibly broken, and the length of the jump costs nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import UNKNOWN, letter_codes

ABSENT = "-"
"""The letter of a position at which the reference has no residue."""

MATCH, MISMATCH = 10, -10
UNNUMBERED_BREAK = 1
"""The cost of leaving or joining where the coordinates are broken but the numbers run on."""
NUMBERED_GAP = 8
"""The same where the numbers skip, and so say how long the gap should be: more than a chance match gains."""
MID_RUN = 17
"""The same anywhere else. So one odd residue at an end, or three inside, are mutations, and more are not."""


class Side(NamedTuple):
    """One of the two sequences."""

    letters: str
    steps: NDArray[np.int32]
    """(n - 1,) how far each residue's number is past the one before."""
    is_linked: NDArray[np.bool_]
    """(n - 1,) whether each residue lies next to the one before."""

    def reversed(self) -> "Side":
        return Side(self.letters[::-1], self.steps[::-1], self.is_linked[::-1])

    def jump_costs(self) -> NDArray[np.int32]:
        """(n + 1,) the cost of a jump before each residue, and after the last."""
        is_absent = letter_codes(self.letters) == ord(ABSENT)
        is_gap = (self.steps > 1) | is_absent[1:] | is_absent[:-1]
        inside = np.where(is_gap, NUMBERED_GAP, np.where(self.is_linked, MID_RUN, UNNUMBERED_BREAK))
        return np.concatenate([[0], inside, [0]]).astype(np.int32)


class Alignment(NamedTuple):
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    """The pairs of a best alignment, as rising indices into the chain and the reference."""
    is_unique: bool


def align(chain: Side, reference: Side) -> Alignment:
    """`reference` has a letter for every position, so its steps are all 1."""
    gains = _gains(chain.letters, reference.letters)
    through = _best_before(chain, reference, gains)
    flipped = {letter: row[::-1] for letter, row in gains.items()}
    through += _best_before(chain.reversed(), reference.reversed(), flipped)[::-1, ::-1]
    for row, letter in zip(through, chain.letters, strict=True):
        row += gains[letter]
    is_present = letter_codes(reference.letters) != ord(ABSENT)
    rows, columns = np.nonzero((through == through.max()) & is_present)
    is_rising = np.ones(len(rows), bool)
    is_rising[1:] = (np.diff(rows) > 0) & (columns[1:] > np.maximum.accumulate(columns)[:-1])
    if is_rising.all():
        return Alignment(rows, columns, True)
    return Alignment(*_earliest_path(rows, columns), False)


def _gains(chain: str, reference: str) -> dict[str, NDArray[np.int32]]:
    """For each letter of the chain, what pairing it with each position gains."""
    codes = letter_codes(reference)
    is_telling = (codes != ord(ABSENT)) & (codes != ord(UNKNOWN))
    return {
        letter: (np.where(codes == ord(letter), MATCH, MISMATCH) * is_telling * (letter != UNKNOWN)).astype(
            np.int32
        )
        for letter in set(chain)
    }


def _best_before(chain: Side, reference: Side, gains: dict[str, NDArray[np.int32]]) -> NDArray[np.int32]:
    """(n, m) the best score of a path up to each pair, less that pair's own gain."""
    chain_costs, reference_costs = chain.jump_costs().tolist(), reference.jump_costs()
    costs = {cost: np.minimum(reference_costs, cost) for cost in set(chain_costs)}
    width = len(reference.letters)
    before = np.empty((len(chain.letters), width), np.int32)
    # left[j] is the best score of a path that has left off before column j, in an earlier row.
    left = np.zeros(width + 1, np.int32)
    ending = left[1:]
    for index, (letter, step) in enumerate(zip(chain.letters, [width, *chain.steps.tolist()], strict=True)):
        row = np.subtract(left[:-1], costs[chain_costs[index]][:-1], out=before[index])
        # Across a break that the numbers hide, running on is no likelier than any other jump.
        if step < width and chain_costs[index] != UNNUMBERED_BREAK:
            np.maximum(row[step:], ending[:-step], out=row[step:])
        ending = row + gains[letter]
        leaving = np.maximum.accumulate(ending - costs[chain_costs[index + 1]][1:])
        np.maximum(left[1:], leaving, out=left[1:])
    return before


def _earliest_path(
    rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """A rising path through pairs that each lie on some best alignment."""
    kept, last = [], -1
    for pairs in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(rows)) + 1):
        if len(later := pairs[columns[pairs] > last]):
            kept.append(later[0])
            last = columns[later[0]]
    return rows[kept], columns[kept]
