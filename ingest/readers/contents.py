"""What a structure file holds, whatever its format."""

from datetime import date
from typing import NamedTuple

from caspdb.schema.chains import Chain

MAX_MODELS = 10_000
"""The most models in one file."""


class AlignedResidue(NamedTuple):
    """A row of an AL submission."""

    target_letter: str
    target_number: int
    template_letter: str
    template_number: int
    template_insertion_code: str


class Segment(NamedTuple):
    """A part of a model with a frame of its own: chains (several in a complex), or an alignment."""

    parents: list[str]
    chains: list[Chain]
    alignment: list[AlignedResidue]


class FileModel(NamedTuple):
    """One model or conformer. It has no segments if it predicts a new fold."""

    number: int | None
    target: str | None
    segments: list[Segment]


class Entry(NamedTuple):
    """What a file from the PDB says of itself."""

    pdb_code: str | None
    release_date: date | None
    is_date_assumed: bool = False
    """Whether the file gives only the date of deposition."""
