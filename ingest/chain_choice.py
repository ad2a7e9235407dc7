"""Choosing, among the chains of a file, the one that shows the target."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np

from caspdb.ingest.mapping import Mapping, Reference, Residues, UnrelatedError, map_chain, rising_positions
from caspdb.schema.errors import InputError

MODELS_TO_CONSULT = 20
"""How many models are tried in choosing among a native's chains."""

AnyChain = TypeVar("AnyChain", bound=Residues)


class Choice(NamedTuple):
    place: int
    """Which of the chains."""
    mapping: Mapping


def distinct(chains: Sequence[AnyChain]) -> list[AnyChain]:
    """The first of each set of chains with the same residues: no choice could fall on the others."""
    first: dict[str, AnyChain] = {}
    for chain in chains:
        first.setdefault(chain.sequence, chain)
    return list(first.values())


def own_reference(chain: Residues) -> Reference:
    return Reference.of_chains([(chain, rising_positions(chain.numbers))])


def choose_chain(chains: Sequence[Residues], reference: Reference) -> Choice:
    """The chain with the most residues that agree with the reference; the first on ties."""
    return _best(_choices(chains, reference))


def place_model(segments: Sequence[Sequence[Residues]], reference: Reference) -> list[Choice | None]:
    """A choice of chain for each of a model's segments; None for one that lies outside the natives."""
    placed: list[Choice | None] = []
    for chains in segments:
        try:
            placed.append(_choose_model_chain(chains, reference))
        except UnrelatedError:
            if reference.is_complete or (len(placed) == len(segments) - 1 and not any(placed)):
                raise
            placed.append(None)
    return placed


def choose_native(chains: Sequence[Residues], models: Iterable[Residues]) -> int | None:
    """With no sequence to go by: the longest chain if all are one protein, else the one that `models` show.

    None if they do not tell.
    """
    longest = max(range(len(chains)), key=lambda place: len(chains[place].sequence))
    if len(chains) == 1 or len(_choices(chains, own_reference(chains[longest]))) == len(chains):
        return longest
    for model in models:
        with suppress(InputError):
            return choose_chain(chains, own_reference(model)).place
    return None


def chain_label(chain: Residues) -> str:
    return f"chain {chain.name or '(blank)'}"


def _choices(chains: Sequence[Residues], reference: Reference) -> list[Choice]:
    """The chains that map, of which there is at least one. Doubt over any of them is doubt over all."""
    choices, refusals = [], []
    for place, chain in enumerate(chains):
        try:
            choices.append(Choice(place, map_chain(chain, reference)))
        except InputError as error:
            refusals.append((len(chain.sequence), error))
    most = max((choice.mapping.matches for choice in choices), default=0)
    if doubts := [
        error for length, error in refusals if length > most and not isinstance(error, UnrelatedError)
    ]:
        raise doubts[0]
    if not choices:
        raise refusals[0][1]
    return choices


def _best(choices: list[Choice]) -> Choice:
    return max(choices, key=lambda choice: choice.mapping.matches)


def _choose_model_chain(chains: Sequence[Residues], reference: Reference) -> Choice:
    choices = _choices(chains, reference)
    best = _best(choices)
    for other in choices if len(choices) > 1 else ():
        if not np.intersect1d(other.mapping.positions, best.mapping.positions).any():
            raise InputError(
                f"the target is split between {chain_label(chains[best.place])} and "
                f"{chain_label(chains[other.place])}; give them one chain name, or choose one with --chain"
            )
    return best
