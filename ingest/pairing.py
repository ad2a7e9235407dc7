"""Natives, models and templates straight from their files, for work that needs no database."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.ingest.chain_choice import (
    MODELS_TO_CONSULT,
    chain_label,
    choose_native,
    distinct,
    own_reference,
    place_model,
)
from caspdb.ingest.mapping import Reference, rising_positions
from caspdb.ingest.ranges import Range, parse_ranges
from caspdb.ingest.readers.contents import FileModel
from caspdb.ingest.readers.structures import read_conformer, read_predictions
from caspdb.ingest.sources import Source, walk
from caspdb.schema.chains import Chain
from caspdb.schema.errors import InputError, UsageError


class Native(NamedTuple):
    unit: Chain
    """The residues to score, with strictly rising numbers."""
    labels: list[str]
    """The file's own name for each of them, such as 52 or 52A."""
    notes: list[str]
    """Choices made on the user's behalf."""
    reference: Reference
    """The whole chain, on which models are mapped before they are cut to the unit."""
    is_in_unit: NDArray[np.bool_]
    own_numbers: NDArray[np.int32]
    """The file's number for a residue. This and `is_in_unit` are indexed by position."""


class PairedModel(NamedTuple):
    label: str
    segments: list[Chain]
    """The residues that the unit has, numbered as it is."""
    is_renumbered: bool
    """Whether they were placed by sequence, because the file's own numbers do not fit."""


def read_native(
    path: str | os.PathLike[str],
    *,
    chain: str | None = None,
    conformer: int | None = None,
    residues: str | None = None,
    like: Iterable[Source] = (),
) -> Native:
    """`residues` are ranges in the file's own numbering. Among different chains, the models `like` choose."""
    try:
        ranges = [] if residues is None else parse_ranges(residues)
    except InputError as error:
        raise UsageError(str(error)) from None
    try:
        sources = list(islice((source for source in walk([path]) if not source.is_clutter), 2))
        if len(sources) != 1:
            raise InputError("it must be one structure file")
        return _native(read_conformer(sources[0].read(), conformer=conformer, chain=chain), ranges, like)
    except InputError as error:
        raise InputError(f"the native {path}: {error}") from None


def _native(chains: list[Chain], ranges: list[Range], like: Iterable[Source]) -> Native:
    candidates = distinct(chains)
    if (place := choose_native(candidates, _chains_of(like))) is None:
        known = ", ".join(f"{each.name} ({len(each)} residues)" for each in candidates[:30])
        raise InputError(f"no model tells which chain is meant, of {known}; choose one with --chain")
    whole = candidates[place]
    is_wanted = np.full(len(whole), not ranges)
    for first, last in ranges:
        is_wanted |= (whole.numbers >= first) & (whole.numbers <= last)
    if not is_wanted.any():
        span = f"{whole.numbers.min()} to {whole.numbers.max()}"
        raise InputError(f"it has no residue in the ranges asked for; its numbers run from {span}")
    rows, positions = np.flatnonzero(is_wanted), rising_positions(whole.numbers)
    own_numbers = np.zeros(positions[-1] + 1, np.int32)
    own_numbers[positions] = whole.numbers
    return Native(
        whole.mapped(positions).select(rows),
        [f"{whole.numbers[row]}{whole.insertion_codes[row].strip()}" for row in rows],
        [f"the native is {chain_label(whole)}, chosen by sequence; --chain overrides"] * (len(chains) > 1),
        own_reference(whole),
        np.isin(np.arange(positions[-1] + 1), positions[rows]),
        own_numbers,
    )


def read_models(source: Source, native: Native, *, ca_only: bool = False) -> list[PairedModel]:
    """The models of a file. A fault in any of them rejects the file."""
    models = read_predictions(source.read(), ca_only=ca_only)
    if len(models) == 1:
        return [_paired(source.path, models[0], native)]
    numbers = [model.number for model in models]
    are_numbered = None not in numbers and len(set(numbers)) == len(numbers)
    return [
        _paired(f"{source.path}#{model.number if are_numbered else place}", model, native)
        for place, model in enumerate(models, 1)
    ]


def read_template_chains(source: Source, *, ca_only: bool = False) -> list[tuple[str, Chain]]:
    """Every protein chain of the first conformer, labelled by path, and by name if there are several."""
    chains = read_conformer(source.read(), ca_only=ca_only)
    return [(f"{source.path}:{chain.name}" if len(chains) > 1 else source.path, chain) for chain in chains]


def _chains_of(sources: Iterable[Source]) -> Iterator[Chain]:
    for source in islice((source for source in sources if not source.is_by_product), MODELS_TO_CONSULT):
        try:
            first = read_predictions(source.read(), ca_only=True)[0]
        except InputError:
            continue
        yield from (chain for segment in first.segments for chain in segment.chains)


def _paired(label: str, model: FileModel, native: Native) -> PairedModel:
    if not model.segments:
        raise InputError("it predicts a new fold (PARENT NONE), so it has no coordinates to compare")
    if any(segment.alignment for segment in model.segments):
        raise InputError("it is an alignment, with no coordinates; ingest it with its parent template")
    choices = place_model([segment.chains for segment in model.segments], native.reference)
    segments, is_renumbered = [], False
    for segment, choice in zip(model.segments, choices, strict=True):
        if choice and (is_kept := native.is_in_unit[choice.mapping.positions]).any():
            chain, positions = segment.chains[choice.place], choice.mapping.positions
            segments.append(chain.mapped(positions * is_kept))
            is_renumbered |= bool((native.own_numbers[positions] != chain.numbers)[is_kept].any())
    if not segments:
        raise InputError("it has no residues in common with the ranges asked for; check --residues")
    return PairedModel(label, segments, is_renumbered)
