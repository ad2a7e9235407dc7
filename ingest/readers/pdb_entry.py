"""A PDB entry's code and release date, from its header in either format."""

import re
from contextlib import suppress
from datetime import date

import gemmi

from caspdb.ingest.readers.contents import Entry
from caspdb.ingest.readers.mmcif import atom_block, is_mmcif

_CODE = re.compile(r"[1-9][a-z0-9]{3}")
_HEADER = re.compile(rb"^HEADER.{44}(.{9})(?:.{3}(.{4}))?", re.MULTILINE)
_FIRST_REVISION = re.compile(rb"\nREVDAT   1   (.{9})")
_PDB_DATE = re.compile(r"(\d\d)-([A-Z]{3})-(\d\d)", re.ASCII)
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_FIRST_YEAR = 1971
"""The PDB's first year, from which a two-digit year is counted."""
_DATE_TAGS = (
    "_pdbx_audit_revision_history.revision_date",
    "_database_PDB_rev.date",
    "_pdbx_database_status.recvd_initial_deposition_date",
)


def read_entry(content: bytes) -> Entry:
    """With no revision history, the deposition date stands in: no entry is released before it."""
    code, dates = _from_mmcif(content) if is_mmcif(content) else _from_pdb(content)
    return Entry(code.lower() if _CODE.fullmatch(code.lower()) else None, next(filter(None, dates), None))


def _from_mmcif(content: bytes) -> tuple[str, list[date | None]]:
    block = atom_block(content)
    dates = [min(filter(None, map(_iso_date, block.find_values(tag))), default=None) for tag in _DATE_TAGS]
    return gemmi.cif.as_string(block.find_value("_entry.id") or "?"), dates


def _from_pdb(content: bytes) -> tuple[str, list[date | None]]:
    header, revision = _HEADER.search(content, 0, 10_000), _FIRST_REVISION.search(content)
    dates = [_pdb_date(found[1].decode(errors="replace")) for found in (revision, header) if found]
    return (header[2] or b"").decode(errors="replace") if header else "", dates


def _iso_date(value: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(gemmi.cif.as_string(value))
    return None


def _pdb_date(text: str) -> date | None:
    if found := _PDB_DATE.fullmatch(text.upper()):
        with suppress(ValueError):
            year = _FIRST_YEAR + (int(found[3]) - _FIRST_YEAR) % 100
            return date(year, _MONTHS.index(found[2]) + 1, int(found[1]))
    return None
