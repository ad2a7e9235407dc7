"""Targets, from FASTA files and from target lists."""

import html
import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from caspdb.ingest.names import PDB_ENTRY, target_name
from caspdb.ingest.ranges import MAX_POSITION
from caspdb.ingest.readers.cells import shown
from caspdb.ingest.readers.records import Records, Row, read_records
from caspdb.ingest.readers.subjects import UNIT_COLUMNS, checked_name
from caspdb.ingest.readers.table import MAX_TITLE_LINES, Layout, column_key
from caspdb.schema.errors import InputError

TARGET_COLUMNS = {"kind": "type target_type target_kind", "pdb_code": "pdb pdb_id pdb_entry"}
_LAYOUT = Layout(
    {
        "target": UNIT_COLUMNS["target"] + " name",
        **TARGET_COLUMNS,
        "deadline": "human_exp human_expiration human_expiry human_expiration_date expiration expiry",
        "server_deadline": "server_exp server_expiration server_expiry server_expiration_date",
        "cancelled": "canceled is_cancelled",
        "cancellation_date": "cancelation_date",
        "description": "",
        "sequence": "",
    },
    required=["target", "kind|pdb_code|deadline|cancelled|cancellation_date|description|sequence"],
    free_text="description",
)
_KINDS = {
    "assisted": "assisted",
    "refine": "refinement",
    "^all|allgroups|human|regular": "all_groups",
    "server": "server_only",
}
"""The words that tell each kind, in the order tried: `Human/Server` is open to all."""
PDB_CODE = rf"(?!\d{{4}}){PDB_ENTRY}"
"""In a table, four digits are a number."""
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class Target(NamedTuple):
    """What one entry says of a target. None is "not stated"."""

    name: str
    sequence: str | None = None
    kind: str | None = None
    is_cancelled: bool | None = None
    deadline: date | None = None
    pdb_code: str | None = None
    description: str | None = None


def read_targets(lines: Sequence[str]) -> Records[Target]:
    if any(line.lstrip().startswith(">") for line in lines[:MAX_TITLE_LINES]):
        return _read_fasta(lines)
    return read_records(lines, _LAYOUT, _listed_target)


def says_cancelled(text: str | None) -> bool:
    return bool(text and re.search(r"\bcancel", text, re.IGNORECASE))


def target_kind(text: str | None) -> str | None:
    if text is None:
        return None
    kind = next((kind for word, kind in _KINDS.items() if re.search(word, column_key(text))), None)
    if kind is None and not says_cancelled(text):
        raise InputError(
            f"the type {shown(text)} is unknown; write All groups, Server only, Refinement or Assisted"
        )
    return kind


def pdb_code(text: str | None) -> str | None:
    """The first code in a cell. What a spreadsheet made of one, such as 3.00E+38, is none."""
    found = re.match(rf"({PDB_CODE})(?![a-z0-9+])", (text or "").lower())
    return found[1] if found else None


def _listed_target(row: Row) -> Target:
    kind = target_kind(row.text("kind"))
    deadlines = ["server_deadline", "deadline"] if kind == "server_only" else ["deadline", "server_deadline"]
    is_cancelled = row.boolean("cancelled")
    if "cancellation_date" in row.texts:
        is_cancelled = row.text("cancellation_date") is not None
    description, code = _described(row.text("description") or "")
    sequence = row.text("sequence")
    return Target(
        target_name(checked_name("target", row.needed("target"))),
        sequence and _checked_sequence(sequence),
        kind,
        says_cancelled(row.text("kind")) or is_cancelled,
        row.day(deadlines[0]) or row.day(deadlines[1]),
        pdb_code(row.text("pdb_code")) or code,
        description or None,
    )


def _described(text: str) -> tuple[str, str | None]:
    """A description without its HTML, and the PDB code that CASP puts after the name, before any remark."""
    name = _TAG.sub(" ", re.split("<em>", text, flags=re.IGNORECASE)[0])
    code = re.search(rf"\S\s+({PDB_CODE})\s*$", name)
    return " ".join(html.unescape(_TAG.sub(" ", text)).split()), code[1] if code else None


def _read_fasta(lines: Sequence[str]) -> Records[Target]:
    starts = [index for index, line in enumerate(lines) if line.lstrip().startswith(">")]
    notes: list[str] = []
    records = Records[Target]({}, {}, notes)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        letters = "".join(line for line in lines[start + 1 : end] if not line.startswith((";", "#")))
        try:
            records.by_line[start + 1] = _fasta_target(lines[start].strip()[1:], letters, notes)
        except InputError as error:
            records.faults[start + 1] = str(error)
    return records


def _fasta_target(header: str, letters: str, notes: list[str]) -> Target:
    word, _, description = " ".join(header.split()).partition(" ")
    name = target_name(checked_name("target", word.rstrip(",;|")))
    if re.fullmatch(r"H\d{4}", name) and (
        subunit := re.search(r"subunit ?(\d+)", description, re.IGNORECASE)
    ):
        name = f"T{name[1:]}s{subunit[1]}"
    stated = re.search(r"(?:^|[, ])(\d{1,9}) residues\W*$", description, re.IGNORECASE)
    # CASP7's file was edited with a search and replace that also struck Arg-Glu-Ser in sequences.
    is_struck = bool(stated) and "residues;" in letters
    sequence = _checked_sequence(letters.replace("residues;", "RES") if is_struck else letters)
    if stated and int(stated[1]) != len(sequence):
        raise InputError(
            f"{name} has {len(sequence)} residues but its header says {stated[1]}; "
            "fetch the file again, or correct the header"
        )
    if is_struck:
        notes.append(f"{name}: read 'residues;' in the sequence as RES, which gives the stated length")
    description = description[: stated.start() if stated else None].strip(" ,;|")
    return Target(name, sequence, description=description or None)


def _checked_sequence(text: str) -> str:
    sequence = "".join(text.split()).removesuffix("*")
    if stray := re.search(r"[^A-Za-z]", sequence):
        raise InputError(f"the sequence has {stray[0]!r} at position {stray.start() + 1}; keep only letters")
    if not 0 < len(sequence) <= MAX_POSITION:
        raise InputError(f"the sequence has {len(sequence):,} residues; it must have 1 to {MAX_POSITION:,}")
    return sequence.upper()
