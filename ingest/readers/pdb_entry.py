"""A PDB entry's code and release date, from its header in either format."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

import gemmi

from caspdb.ingest.names import PDB_ENTRY
from caspdb.ingest.readers.contents import Entry
from caspdb.ingest.readers.mmcif import atom_block, is_mmcif

_CODE = re.compile(PDB_ENTRY)
_HEADER = re.compile(rb"^HEADER.{44}(.{9})(?:.{3}(.{4}))?", re.MULTILINE)
_FIRST_REVISION = re.compile(rb"\nREVDAT   1   (.{9})")
_RELEASE_TAGS = ("_pdbx_audit_revision_history.revision_date", "_database_PDB_rev.date")
_DEPOSITION_TAG = "_pdbx_database_status.recvd_initial_deposition_date"
LONGEST_HOLD = timedelta(days=366)
"""How long the PDB lets a deposited entry wait for release."""


def read_entry(content: bytes) -> Entry:
    """With no revision history, release is put at the end of the longest hold: late is the safe side."""
    code, released, deposited = _from_mmcif(content) if is_mmcif(content) else _from_pdb(content)
    if not _CODE.fullmatch(code := code.lower()):
        # In any other header, such as a modelling program's, the date is only when the file was written.
        return Entry(None, released)
    if released or not deposited:
        return Entry(code, released)
    return Entry(code, min(deposited, date.max - LONGEST_HOLD) + LONGEST_HOLD, is_date_assumed=True)


def _from_mmcif(content: bytes) -> tuple[str, date | None, date | None]:
    block = atom_block(content)

    def earliest(*tags: str) -> date | None:
        return min(filter(None, (_iso_date(v) for tag in tags for v in block.find_values(tag))), default=None)

    code = gemmi.cif.as_string(block.find_value("_entry.id") or "?")
    return code, earliest(*_RELEASE_TAGS), earliest(_DEPOSITION_TAG)


def _from_pdb(content: bytes) -> tuple[str, date | None, date | None]:
    header, revision = _HEADER.search(content, 0, 10_000), _FIRST_REVISION.search(content)
    released, deposited = (
        _pdb_date(f[1].decode(errors="replace")) if f else None for f in (revision, header)
    )
    return (header[2] or b"").decode(errors="replace") if header else "", released, deposited


def _iso_date(value: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(gemmi.cif.as_string(value))
    return None


def _pdb_date(text: str) -> date | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%d-%b-%y").date()
    return None
