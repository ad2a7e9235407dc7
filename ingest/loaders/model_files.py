"""A model file, parsed and packed, and the target that it is for."""

from typing import NamedTuple

from caspdb.ingest.chain_choice import distinct
from caspdb.ingest.file_names import Place, Submitted, place_in, submitted_as, unit_place
from caspdb.ingest.loaders.aligned_models import bare_chain
from caspdb.ingest.loaders.references import References
from caspdb.ingest.readers.contents import AlignedResidue, Segment
from caspdb.ingest.readers.structures import named_chains, read_predictions
from caspdb.ingest.sources import Source
from caspdb.schema.errors import InputError
from caspdb.schema.stored_chains import PackedChain, pack


class PackedSegment(NamedTuple):
    parents: list[str]
    chains: list[PackedChain]
    """The candidates; for an alignment, its target residues with no atoms."""
    alignment: list[AlignedResidue]


class PackedModel(NamedTuple):
    number: int | None
    target: str | None
    segments: list[PackedSegment]

    @property
    def chains(self) -> list[PackedChain]:
        return [chain for segment in self.segments for chain in segment.chains]


def parse_models(chain: str | None, content: bytes) -> list[PackedModel]:
    return [
        PackedModel(model.number, model.target, [_packed(segment, chain) for segment in model.segments])
        for model in read_predictions(content)
    ]


def _packed(segment: Segment, chain: str | None) -> PackedSegment:
    chains = [bare_chain(segment.alignment)] if segment.alignment else named_chains(segment.chains, chain)
    return PackedSegment(segment.parents, [pack(each) for each in distinct(chains)], segment.alignment)


def named_place(source: Source, header: str | None, target: str | None, known: References) -> Place | None:
    """By `target`, else a CASP name, else the header, else any part of the path."""
    name = submitted_as(source.name) or Submitted(None, "", None)
    if name.target and not target:
        return Place(name.target, name.domain_number)
    in_path = place_in(source.parts, known.names)
    # Programs leave their own job names in headers: one that is no target yields to the path.
    if header and in_path and header.lower() not in known.names and not place_in([header], {}):
        header = None
    stated = unit_place(target) if target else _header_place(header, known) if header else None
    # A header may name the complex (T1046) where the path names the subunit (T1046s1).
    if in_path and (
        not stated or in_path.target == stated.target or (not target and _extends(in_path, stated))
    ):
        stated = stated if stated and stated.domain_number is not None else in_path
    return stated and (stated if name.domain_number is None else Place(stated.target, name.domain_number))


def _header_place(header: str, known: References) -> Place:
    """`T0951.pdb` and `T0951-D1` name T0951, unless a target has that very name."""
    return Place(header) if header.lower() in known.names else place_in([header], {}) or Place(header)


def _extends(place: Place, stated: Place) -> bool:
    return place.target[1:].startswith(stated.target[1:]) and len(stated.target) > 1


def place_of(source: Source, model: PackedModel, target: str | None, known: References) -> Place:
    """By name, and failing that by sequence."""
    if place := named_place(source, model.target, target, known):
        return place
    matching = known.matching(model.chains) if model.segments else []
    if len(matching) > 1:
        matching = [name for name in matching if not name.startswith(("R", "TR"))] or matching
    if len(matching) != 1:
        fits = " and ".join(matching[:5]) or "no loaded target"
        remedy = "say which with --target" if matching else "load natives or sequences first, or use --target"
        raise InputError(f"its name gives no target, and its sequence fits {fits}; {remedy}")
    return Place(matching[0])
