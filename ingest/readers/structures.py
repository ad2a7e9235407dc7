"""Reading a structure file, whose format is told by its content."""

import codecs
from collections.abc import Iterator
from itertools import islice

from caspdb.ingest.readers.contents import FileModel
from caspdb.ingest.readers.mmcif import is_mmcif, read_mmcif
from caspdb.ingest.readers.submission import read_submission
from caspdb.ingest.sources import check_line_count
from caspdb.schema.chains import Chain
from caspdb.schema.errors import InputError

_OPENING = 1024


def read_predictions(content: bytes, *, ca_only: bool = False) -> list[FileModel]:
    """Every model in a TS, AL, PDB or mmCIF file."""
    return list(_models(content, ca_only=ca_only, is_prediction=True))


def read_conformer(
    content: bytes, *, conformer: int | None = None, chain: str | None = None, ca_only: bool = False
) -> list[Chain]:
    """The protein chains of an experimental structure, or the one named. Conformers count from 1."""
    place = 1 if conformer is None else conformer
    models = _models(content, ca_only=ca_only, is_prediction=False)
    if place < 1 or not (model := next(islice(models, place - 1, None), None)):
        raise InputError(f"it has no conformer {conformer}; they are counted from 1 in the file's order")
    if len(model.segments) != 1 or not model.segments[0].chains:
        raise InputError("it is a prediction with no single set of coordinates; give a solved structure")
    return named_chains(model.segments[0].chains, chain)


def named_chains(chains: list[Chain], name: str | None) -> list[Chain]:
    """The chain of this name, or all of them if there is no name."""
    if name is None:
        return chains
    if not (named := [chain for chain in chains if chain.name == name.strip()]):
        known = ", ".join(chain.name or "(blank)" for chain in chains[:30])
        raise InputError(f"it has no protein chain {name!r}; its chains are {known}")
    return named


def _models(content: bytes, *, ca_only: bool, is_prediction: bool) -> Iterator[FileModel]:
    content = _as_text(content)
    read = read_mmcif if is_mmcif(content) else read_submission
    model = None
    try:
        for model in read(content, ca_only=ca_only, is_prediction=is_prediction):
            yield model
    except (RuntimeError, ValueError) as error:
        raise InputError(f"its atoms cannot be read ({str(error)[:200]!r}); write it again") from None
    except MemoryError:
        raise InputError(
            "there is not enough memory to read it; cut it to the chains that you need"
        ) from None
    if not model:
        raise InputError("it has no atoms; give a PDB, mmCIF, TS or AL file")


def _as_text(content: bytes) -> bytes:
    content = content.removeprefix(codecs.BOM_UTF8)
    opening = content[:_OPENING].lstrip().lower()
    if not content or content.isspace():
        raise InputError("it is empty; fetch or write it again")
    if opening.startswith((b"<!doctype", b"<html", b"<?xml", b"<head")):
        raise InputError("it is an HTML or XML page, perhaps a failed download; fetch it as PDB or mmCIF")
    if b"\0" in content:
        raise InputError(
            "it is not plain text; give UTF-8, plain or gzipped, or name an archive .tar or .zip"
        )
    check_line_count(content)
    is_cr_only = b"\r" in opening[:-1] and b"\n" not in opening
    return content.replace(b"\r", b"\n") if is_cr_only else content
