"""Placing a chain's residues on a reference, or refusing to. Every pair's residue names are checked."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from caspdb.ingest.ranges import MAX_POSITION
from caspdb.ingest.sequence_alignment import ABSENT, Side, align
from caspdb.schema.chains import ATOM_NAMES, UNKNOWN, Coordinates, are_linked, letter_codes
from caspdb.schema.errors import InputError

MIN_IDENTITY = 0.9
"""Below this share of agreeing residues, the chain is another protein."""
MIN_MATCHES = 8
"""Fewer agreeing residues could be chance, unless they are the whole of a fragment."""
MIN_FRAGMENT = 5
SURE_MATCHES = 25
"""With this many, ends that disagree are tags or fusion partners, and do not count against the chain."""
CHANCE_MATCHES = 3
"""An alignment must gain more than this to overrule a numbering that agrees everywhere."""
MAX_ALIGNMENT_CELLS = 25_000_000

Positions: TypeAlias = NDArray[np.int32]


class Residues(Protocol):
    """What mapping reads of a chain, packed or not."""

    @property
    def name(self) -> str: ...
    @property
    def sequence(self) -> str: ...
    @property
    def numbers(self) -> NDArray[np.int32]: ...
    @property
    def ca(self) -> Coordinates: ...


class UnrelatedError(InputError):
    """The chain shows no part of the reference."""


class Reference(NamedTuple):
    """What is known of a target: its sequence, or the residues that its natives resolve."""

    letters: str
    """A letter for each position from 1; `ABSENT` where none is known."""
    breaks: tuple[int, ...] = ()
    """Positions whose residue lies far from the one before."""
    is_complete: bool = True

    @classmethod
    def of_sequence(cls, sequence: str) -> "Reference":
        return cls(re.sub(f"[^{''.join(ATOM_NAMES)}]", UNKNOWN, sequence.upper()))

    @classmethod
    def of_chains(cls, placed: Sequence[tuple[Residues, Positions]]) -> "Reference":
        codes = np.full(max(int(positions.max()) for _, positions in placed) + 1, ord(ABSENT), np.uint8)
        breaks = set()
        for chain, positions in placed:
            codes[positions] = letter_codes(chain.sequence)
            breaks.update(positions[1:][~are_linked(chain.ca)].tolist())
        return cls(codes[1:].tobytes().decode(), tuple(sorted(breaks)), is_complete=False)

    @property
    def residue_count(self) -> int:
        return len(self.letters) - self.letters.count(ABSENT)

    def at(self, positions: Positions) -> NDArray[np.uint8]:
        """The letter codes at these positions, `ABSENT` outside the reference."""
        return letter_codes(ABSENT + self.letters + ABSENT).take(positions, mode="clip")


class Mapping(NamedTuple):
    method: str
    """numbering (the file's own) or sequence."""
    positions: Positions
    """Each residue's position, rising; 0 if the reference has no such residue."""
    matches: int


def rising_positions(numbers: NDArray[np.int32]) -> Positions:
    """A native's own numbers, moved up as far as it takes to be positive and strictly rising."""
    positions = np.maximum(np.diff(numbers, prepend=0), 1).cumsum(dtype=np.int32)
    # Numbers that leap up and down would add up without bound, and are no guide to gaps.
    return positions if positions[-1] <= MAX_POSITION else np.arange(1, len(numbers) + 1, dtype=np.int32)


def map_chain(chain: Residues, reference: Reference) -> Mapping:
    """By the chain's own numbers if they fit, else by sequence. Raises `InputError` if neither is safe."""
    if mapping := _by_plain_numbering(reference, chain.sequence, chain.numbers.tobytes()):
        return mapping
    return _by_sequence(reference, chain.sequence, chain.numbers.tobytes(), are_linked(chain.ca).tobytes())


@lru_cache(maxsize=256)
def _by_plain_numbering(reference: Reference, sequence: str, number_bytes: bytes) -> Mapping | None:
    """The common case: the numbers pair all of one side, and every pair agrees."""
    own = _own_positions(reference, np.frombuffer(number_bytes, np.int32))
    matches, mismatches = _agreement(reference, sequence, own)
    paired = np.count_nonzero(own)
    is_whole = paired == min(len(sequence), reference.residue_count)
    return (
        Mapping("numbering", own, matches) if is_whole and not mismatches and 2 * matches > paired else None
    )


@lru_cache(maxsize=256)
def _by_sequence(reference: Reference, sequence: str, number_bytes: bytes, link_bytes: bytes) -> Mapping:
    numbers = np.frombuffer(number_bytes, np.int32)
    chain = Side(sequence, np.maximum(np.diff(numbers), 1), np.frombuffer(link_bytes, bool))
    found, is_unique = _aligned_positions(reference, chain)
    matches, _ = _agreement(reference, sequence, found)
    is_alike = _is_same_protein(reference, sequence, found)
    own = _own_positions(reference, numbers)
    own_matches, own_mismatches = _agreement(reference, sequence, own)
    if own_mismatches:
        keeps_own = not is_unique and own_matches >= matches and _is_same_protein(reference, sequence, own)
    else:
        is_overruled = matches > own_matches + CHANCE_MATCHES and is_alike
        keeps_own = 2 * own_matches > max(int(np.count_nonzero(own)), 2) and not is_overruled
    if keeps_own:
        return Mapping("numbering", own, own_matches)
    if not is_alike:
        what = "target" if reference.is_complete else "native"
        raise UnrelatedError(
            f"its sequence ({sequence[:12]}...) is not the {what}'s: it is another protein, or has no "
            "residues in common with it; check that it is the right file for the target"
        )
    if not is_unique:
        raise InputError(
            "its residue numbers do not fit the target, and its sequence fits in more than one way, "
            "as repeats do; number its residues as the target does"
        )
    if (chain.steps > 1).any():
        found, matches = _evenly_shifted(reference, sequence, numbers, found) or (found, matches)
    return Mapping("numbering" if (found == numbers)[found > 0].all() else "sequence", found, matches)


def _evenly_shifted(
    reference: Reference, sequence: str, numbers: NDArray[np.int32], found: Positions
) -> tuple[Positions, int] | None:
    """Positions and matches under one offset, if the alignment `found` beats that only as chance might."""
    shifted = _own_positions(reference, numbers + int(np.median((found - numbers)[found > 0])))
    matches, mismatches = _agreement(reference, sequence, shifted)
    found_matches, found_mismatches = _agreement(reference, sequence, found)
    is_as_good = mismatches <= found_mismatches and matches + CHANCE_MATCHES >= found_matches
    return (shifted, matches) if is_as_good else None


def _own_positions(reference: Reference, numbers: NDArray[np.int32]) -> Positions:
    """The numbers that the reference has, or none if they do not rise."""
    own = np.where(reference.at(numbers) != ord(ABSENT), numbers, np.int32(0))
    return own if (np.diff(own[own > 0]) > 0).all() else np.zeros_like(own)


def _agreement(reference: Reference, sequence: str, positions: Positions) -> tuple[int, int]:
    """How many pairs agree and disagree. An unknown amino acid does neither."""
    ours, theirs = letter_codes(sequence), reference.at(positions)
    is_telling = (positions > 0) & (ours != ord(UNKNOWN)) & (theirs != ord(UNKNOWN))
    matches = int(np.count_nonzero(is_telling & (ours == theirs)))
    return matches, int(np.count_nonzero(is_telling)) - matches


def _aligned_positions(reference: Reference, chain: Side) -> tuple[Positions, bool]:
    letters = reference.letters.lstrip(ABSENT)
    first = len(reference.letters) - len(letters) + 1
    start = letters.find(chain.letters)
    is_unbroken = (chain.steps == 1).all() and chain.is_linked.all()
    if is_unbroken and start >= 0 and start == letters.rfind(chain.letters):
        return np.arange(len(chain.letters), dtype=np.int32) + first + start, True
    if len(letters) * len(chain.letters) > MAX_ALIGNMENT_CELLS:
        raise InputError("it is too long to be mapped by sequence; number its residues as the target does")
    is_linked = ~np.isin(np.arange(first + 1, first + len(letters)), reference.breaks)
    alignment = align(chain, Side(letters, np.ones(len(is_linked), np.int32), is_linked))
    positions = np.zeros(len(chain.letters), np.int32)
    positions[alignment.rows] = alignment.columns + first
    return positions, alignment.is_unique


def _is_same_protein(reference: Reference, sequence: str, positions: Positions) -> bool:
    """Whether the pairs agree, counting against them any stretch where both sides have unpaired residues."""
    matches, mismatches = _agreement(reference, sequence, positions)
    if matches < MIN_MATCHES:
        return matches == min(len(sequence), reference.residue_count) >= MIN_FRAGMENT
    rows = np.flatnonzero(positions)
    ranks = np.cumsum(letter_codes(reference.letters) != ord(ABSENT))[positions[rows] - 1] - 1
    unpaired_in_chain = np.diff(rows, prepend=-1, append=len(sequence)) - 1
    unpaired_in_reference = np.diff(ranks, prepend=-1, append=reference.residue_count) - 1
    # Residues that the reference does not resolve contradict nothing.
    unresolved = np.pad(np.diff(positions[rows]) - np.diff(ranks), 1)
    facing = np.clip(unpaired_in_chain - unresolved, 0, unpaired_in_reference)
    conflicts = mismatches + int((facing[1:-1] if matches >= SURE_MATCHES else facing).sum())
    return conflicts <= 1 or matches >= MIN_IDENTITY * (matches + conflicts)
