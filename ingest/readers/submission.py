"""The frame of a PDB-format file, which is also that of CASP's TS and AL formats: models and their segments.

Only the records below are read, so the AUTHOR line, which may hold a registration code, goes no further.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from caspdb.ingest.names import MAX_SEGMENTS, target_name, template_name
from caspdb.ingest.readers.contents import MAX_MODELS, AlignedResidue, FileModel, Segment
from caspdb.ingest.readers.pdb_lines import PdbLines
from caspdb.ingest.readers.residues import MAX_RESIDUES, Rows, protein_chains
from caspdb.schema.chains import ATOM_NAMES, UNKNOWN
from caspdb.schema.errors import InputError

MAX_PARENTS = 10_000

_ALIGNMENT_ROW = re.compile(r"([A-Z])\s+(\d{1,5})\s+([A-Z])\s+(-?\d{1,5})\s*([A-Z]?)", re.I | re.ASCII)
_MODEL_NUMBER = re.compile(r"\d{1,7}\b", re.ASCII)
_NO_TEMPLATE = frozenset({"N/A", "NA", "NONE", "-"})
_FREE_TEXT = frozenset({"AUTHOR", "METHOD", "REMARK", "SCORE", "STOICH", "TER"})


@dataclass
class _Part:
    parents: list[str] = field(default_factory=list)
    atom_lines: list[Rows] = field(default_factory=list)
    alignment: list[AlignedResidue] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.atom_lines and not self.alignment


@dataclass
class _Block:
    number: int | None
    target: str | None
    parts: list[_Part] = field(default_factory=lambda: [_Part()])
    says_new_fold: bool = False

    @property
    def is_empty(self) -> bool:
        return self.parts[0].is_empty and not self.says_new_fold


def read_submission(content: bytes, *, ca_only: bool, is_prediction: bool) -> Iterator[FileModel]:
    """The models in order, each parsed only when it is asked for."""
    lines = PdbLines(content)
    for block in _blocks(lines):
        parts = [part for part in block.parts if not part.is_empty]
        segments = [_segment(lines, part, ca_only, is_prediction) for part in parts]
        if not (filled := [s for s in segments if s.chains or s.alignment]) and parts:
            raise InputError("it has no C-alpha atom of an amino acid; give the coordinates of a protein")
        yield FileModel(block.number, block.target, _join_complex(filled))


def _blocks(lines: PdbLines) -> list[_Block]:
    blocks, is_alignment, after = [_Block(None, None)], False, 0
    for line, text in itertools.chain(lines.records(), [(len(lines), "")]):
        if line > after and len(atom_lines := lines.atom_lines(after, line)):
            blocks[-1].parts[-1].atom_lines.append(atom_lines)
        after = line + 1
        keyword, *words = text.split() or ["REMARK"]
        keyword = keyword.upper()
        try:
            if keyword in ("PFRMAT", "TARGET", "MODEL"):
                _start_block(blocks, keyword, words)
                is_alignment = _is_alignment(words) if keyword == "PFRMAT" else is_alignment
            elif keyword == "PARENT":
                _add_parents(blocks[-1], words)
            elif keyword not in _FREE_TEXT and keyword not in ("END", "ENDMDL"):
                _add_row(blocks[-1].parts[-1], text.strip(), is_alignment)
        except InputError as error:
            raise InputError(f"line {line + 1}: {error}") from None
    return [block for block in blocks if not block.is_empty]


def _is_alignment(words: list[str]) -> bool:
    kind = words[0].upper() if words else "TS"
    if kind not in ("TS", "AL"):
        raise InputError(f"PFRMAT {kind[:10]} is not a structure prediction; give TS or AL files")
    return kind == "AL"


def _start_block(blocks: list[_Block], keyword: str, words: list[str]) -> None:
    """END closes nothing: programs write it between chains too. A new header or MODEL line does."""
    if not blocks[-1].is_empty:
        blocks.append(_Block(None, blocks[-1].target))
    if len(blocks) > MAX_MODELS:
        raise InputError(f"the file passes the limit of {MAX_MODELS:,} models; split it")
    if keyword == "TARGET" and words:
        blocks[-1].target = target_name(words[0])
    elif keyword == "MODEL" and (number := _MODEL_NUMBER.match(" ".join(words))):
        blocks[-1].number = int(number[0])


def _add_parents(block: _Block, words: list[str]) -> None:
    if not block.parts[-1].is_empty:
        block.parts.append(_Part())
    names = " ".join(words).replace(",", " ").split()
    block.says_new_fold |= [name.upper() for name in names] == ["NONE"]
    if len(names) == 2 and len(names[0]) == 4 and len(names[1]) == 1:
        names = ["_".join(names)]
    block.parts[-1].parents += [template_name(name) for name in names if name.upper() not in _NO_TEMPLATE]
    if len(block.parts) > MAX_SEGMENTS or len(block.parts[-1].parents) > MAX_PARENTS:
        raise InputError(f"a model may have {MAX_SEGMENTS} segments, each with {MAX_PARENTS:,} parents")


def _add_row(part: _Part, text: str, is_alignment: bool) -> None:
    """A line with no known keyword: a row of an alignment, an atom out of place, or something to ignore."""
    if row := _ALIGNMENT_ROW.fullmatch(text):
        part.alignment.append(
            AlignedResidue(_letter(row[1]), int(row[2]), _letter(row[3]), int(row[4]), row[5].upper())
        )
        if len(part.alignment) > MAX_RESIDUES:
            raise InputError(f"the alignment passes the limit of {MAX_RESIDUES:,} residues")
    elif (is_alignment and part.parents) or part.alignment:
        raise InputError("this is not a row of an alignment; write one like 'M 21 V 11'")
    elif re.search(r"(?i)(atom|hetatm)\s*\d+\s.*\d\.\d", text[:100]):
        raise InputError("an atom's line is shifted; it must start with ATOM or HETATM in column 1")


def _letter(text: str) -> str:
    return text.upper() if text.upper() in ATOM_NAMES else UNKNOWN


def _segment(lines: PdbLines, part: _Part, ca_only: bool, is_prediction: bool) -> Segment:
    parents = list(dict.fromkeys(part.parents))
    if not part.alignment:
        atoms = lines.atoms(np.concatenate(part.atom_lines), ca_only=ca_only)
        return Segment(parents, protein_chains(atoms, ca_only=ca_only, is_prediction=is_prediction), [])
    if part.atom_lines:
        raise InputError("a segment has both atoms and alignment rows; keep one or the other")
    if len(parents) != 1:
        raise InputError("each segment of an alignment needs a PARENT line that names exactly one template")
    if len({row.target_number for row in part.alignment}) < len(part.alignment):
        raise InputError("a target residue is repeated in the alignment; give each one row")
    return Segment(parents, [], sorted(part.alignment, key=lambda row: row.target_number))


def _join_complex(segments: list[Segment]) -> list[Segment]:
    """A complex has a PARENT line for each chain. Its chains share a frame, and numbers too."""
    chains = [chain for segment in segments for chain in segment.chains]
    if len(segments) < 2 or len({chain.name for chain in chains}) < max(len(chains), len(segments)):
        return segments
    numbers = np.concatenate([chain.numbers for chain in chains])
    if len(np.unique(numbers)) == len(numbers) or any(segment.alignment for segment in segments):
        return segments
    return [Segment(list(dict.fromkeys(name for s in segments for name in s.parents)), chains, [])]
