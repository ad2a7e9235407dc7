"""One simulated target: its native, its templates and every group's submissions, written as files."""

import io
import tarfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from caspdb.schema.chains import BACKBONE, Chain, letter_codes
from caspdb.simulation.geometry import AMINO_ACIDS, Array
from caspdb.simulation.proteins import Protein, simulate_protein
from caspdb.simulation.structure_text import alignment_lines, atom_lines, pdb_file, submission

NEW_FOLD = 0.85
"""The difficulty beyond which no template has the fold."""
TEMPLATE_COUNT = 3


class Group(NamedTuple):
    code: str
    name: str
    is_server: bool
    error: float
    """How its models' errors compare with the round's: 1 is average."""
    model_count: int
    is_threader: bool
    """A threader sends alignments to a template, and not coordinates."""


@dataclass(frozen=True)
class Target:
    name: str
    length: int
    domain_count: int
    difficulty: float
    """From 0, with a close template, to 1, a new fold."""
    is_server_only: bool
    deadline: date
    seed: tuple[int, ...]

    @property
    def domains(self) -> list[range]:
        """Each domain's rows."""
        edges = np.linspace(0, self.length, self.domain_count + 1, dtype=int)
        return [range(start, stop) for start, stop in pairwise(edges)]

    @property
    def template_error(self) -> float:
        return 0.2 + 0.42 * self.difficulty

    def protein(self) -> Protein:
        return simulate_protein(self.length, np.random.default_rng(self.seed))

    def template_name(self, index: int) -> str:
        return f"sim{self.name[1:]}{'abcd'[index]}"


def write_target(folder: Path, groups: Sequence[Group], skill: float, target: Target) -> str:
    """Write the target's structure files, and return its sequence. `skill` divides the round's errors."""
    protein, random = target.protein(), np.random.default_rng((*target.seed, 1))
    native = protein.native()
    (folder / "natives" / f"{target.name}.pdb").write_bytes(pdb_file(native))
    templates = _templates(protein, target, random)
    (templates_folder := folder / "templates" / target.name).mkdir()
    for index, template in enumerate(templates):
        released = target.deadline + timedelta(days=400 if index == TEMPLATE_COUNT else -400)
        (templates_folder / f"{target.template_name(index)}.pdb").write_bytes(pdb_file(template, released))
    with tarfile.open(folder / "models" / f"{target.name}.tar.gz", "w:gz", compresslevel=1) as archive:
        for group in groups:
            if group.is_server or not target.is_server_only:
                for name, text in _submissions(protein, templates, target, group, skill, random):
                    member = tarfile.TarInfo(f"{target.name}/{name}")
                    member.size = len(text)
                    archive.addfile(member, io.BytesIO(text))
    return protein.sequence


def model_errors(target: Target, group: Group, skill: float, random: Generator) -> Array:
    """An error for each of a group's models. Groups put their best first only some of the time."""
    luck = random.lognormal(0, 0.12) * random.lognormal(0, 0.1, group.model_count)
    order = np.argsort(luck * random.lognormal(0, 0.15, group.model_count))
    return np.asarray(
        (0.45 + 0.5 * target.difficulty + target.difficulty**4 / 2) * group.error / skill * luck[order]
    )


def _templates(protein: Protein, target: Target, random: Generator) -> list[Chain]:
    """Relatives, each further off than the last; and then a very close one, to be released too late."""
    errors = [target.template_error * 1.15**index for index in range(TEMPLATE_COUNT)] + [0.1]
    identity = 0.08 + 0.5 * (1 - target.difficulty) ** 2 * random.lognormal(0, 0.25)
    templates: list[Chain] = []
    for copy in protein.copies(np.array(errors), random):
        if target.difficulty > NEW_FOLD and len(templates) < TEMPLATE_COUNT:
            copy = simulate_protein(target.length, random).native()
        others = random.choice(letter_codes(AMINO_ACIDS), target.length)
        letters = np.where(random.random(target.length) < identity, letter_codes(copy.sequence), others)
        relative = replace(copy, sequence=letters.tobytes().decode())
        relative.atoms[:, len(BACKBONE) :] = np.nan
        templates.append(
            relative.select(np.flatnonzero(~protein.is_loop | (random.random(target.length) < 0.8)))
        )
    return templates


def _submissions(
    protein: Protein, templates: list[Chain], target: Target, group: Group, skill: float, random: Generator
) -> Iterator[tuple[str, bytes]]:
    errors = model_errors(target, group, skill, random)
    file_format = "AL" if group.is_threader else "TS"
    if not group.is_threader:
        parent = "N/A" if target.difficulty > NEW_FOLD else target.template_name(0)
        segments = [(parent, atom_lines(model)) for model in protein.copies(errors, random)]
    elif target.difficulty > NEW_FOLD and random.random() < 0.6:
        segments = [("NONE", b"")]
    else:
        parents = random.integers(TEMPLATE_COUNT, size=len(errors))
        segments = [
            (target.template_name(index), _threaded(protein.sequence, templates[index], error, random))
            for index, error in zip(parents, errors, strict=True)
        ]
    for number, segment in enumerate(segments, start=1):
        name = f"{target.name}{file_format}{group.code}_{number}"
        yield name, submission(file_format, target.name, number, [segment])


def _threaded(sequence: str, template: Chain, error: float, random: Generator) -> bytes:
    """An alignment that is right up to some residue, and shifted from there on."""
    slip = int(len(template) * np.clip(random.normal(1.3 - error, 0.25), 0, 1))
    positions = template.numbers + random.integers(1, 9) * (np.arange(len(template)) >= slip)
    pairs = [(int(position), row) for row, position in enumerate(positions) if position <= len(sequence)]
    return alignment_lines(sequence, template, pairs)
