"""The files that a user names: plain files, folders and archives, streamed and never unpacked."""

import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from isal import igzip, isal_zlib

from caspdb.schema.errors import InputError

MAX_BYTES = 256 * 2**20
"""The most that one file or archive member may hold, once gunzipped."""
MAX_LINES = 4_000_000
MAX_NESTING = 2
"""An archive may hold archives, but those may not."""

_CHUNK = 2**20
_GZIP_MAGIC = b"\x1f\x8b"
_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz", ".tbz2", ".tar.xz", ".txz")
_ARCHIVE_SUFFIXES = (*_TAR_SUFFIXES, ".zip")
_CLUTTER_NAME = re.compile(
    r"(readme|licen[cs]e|terms_of_use|(md5|sha\d+)sums?)\b.*|thumbs\.db|desktop\.ini"
    r"|\..*|~\$.*|#.*#|.*(~|\.lock|\.swp)",
    re.IGNORECASE,
)
_BY_PRODUCT = re.compile(
    r"(\.(json|pkl|pickle|np[yz]|pt|a3m|sto|hhr|m8|aln|fa|fasta|ffdata|ffindex|png|jpe?g|svg|pdf|csv|tsv|ya?ml"
    r"|log|md|sh|py|bibtex|done\.txt)|^log\.txt|_template_hit_\w+\.cif)$",
    re.IGNORECASE,
)
_CLUTTER_FOLDERS = frozenset({"__MACOSX", ".git", ".svn", ".ipynb_checkpoints", "__pycache__"})
_DAMAGE: tuple[type[Exception], ...] = (  # type: ignore[assignment]
    *(OSError, EOFError, RuntimeError, ValueError, tarfile.TarError, zipfile.BadZipFile),
    *(zlib.error, isal_zlib.error, lzma.LZMAError),
)
_TOO_LARGE = f"it holds more than the limit of {MAX_BYTES // 2**20} MiB; split it, or leave it out"


class Source(NamedTuple):
    """A file or an archive member. A member carries its bytes; a file is not opened until it is read."""

    path: str
    """`file` or `archive:member`, for display and provenance."""
    parts: tuple[str, ...]
    """The names of the folders and archives that lead to it, and last its own."""
    content: bytes | None = None
    fault: str | None = None
    """Why it cannot be read, if that is already known."""

    @property
    def name(self) -> str:
        name = self.parts[-1]
        return name[:-3] if name.lower().endswith(".gz") else name

    @property
    def is_clutter(self) -> bool:
        return bool(_CLUTTER_NAME.fullmatch(self.name)) or not _CLUTTER_FOLDERS.isdisjoint(self.parts)

    @property
    def is_by_product(self) -> bool:
        """Whether it is clutter, or a score, alignment, picture or log such as lies beside structures."""
        return self.is_clutter or bool(_BY_PRODUCT.search(self.name))

    def read(self) -> bytes:
        """The bytes, gunzipped."""
        if self.fault:
            raise InputError(self.fault)
        try:
            content = self.content
            if content is None:
                with io.FileIO(self.path) as file:
                    content = _read_within_limit(file)
            if content.startswith(_GZIP_MAGIC):
                return _read_within_limit(igzip.GzipFile(fileobj=io.BytesIO(content)))
        except _DAMAGE as error:
            raise InputError(_explain(error)) from error
        return content


def check_line_count(content: bytes) -> None:
    """A line costs its reader far more memory than a byte does."""
    if len(content) > MAX_LINES and max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise InputError(f"it passes the limit of {MAX_LINES:,} lines; split it")


def walk(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Source]:
    """Every file under the paths: folders in name order, archives in their own order.

    It never raises: what cannot be opened becomes a source whose `read` does.
    """
    for given in paths:
        path = os.fspath(given)
        parts = _split(os.path.normpath(Path(path).absolute())) or (path,)
        is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        yield from _folder(path, parts, frozenset()) if is_folder else _file(path, parts)


def _folder(path: str, parts: tuple[str, ...], ancestors: frozenset[str]) -> Iterator[Source]:
    if (real := os.path.realpath(path)) in ancestors:
        return
    try:
        with os.scandir(path) as found:
            entries = sorted((entry.name, entry.is_dir(), entry.is_file()) for entry in found)
    except OSError as error:
        yield Source(_printable(path), parts, fault=_explain(error))
        return
    for name, is_folder, is_file in entries:
        inner, inner_parts = f"{path.rstrip(os.sep)}{os.sep}{name}", (*parts, _printable(name))
        if is_folder:
            yield from _folder(inner, inner_parts, ancestors | {real})
        elif is_file:
            yield from _file(inner, inner_parts)
        else:
            yield Source(_printable(inner), inner_parts, fault="it is a broken link, or not a regular file")


def _file(path: str, parts: tuple[str, ...]) -> Iterator[Source]:
    source = Source(_printable(path), parts)
    if source.path != path:
        yield source._replace(fault="its path is not valid UTF-8; rename it")
    elif _is_archive(source):
        yield from _archive(source, 1)
    else:
        yield source


def _is_archive(source: Source) -> bool:
    return source.parts[-1].lower().endswith(_ARCHIVE_SUFFIXES) and not source.fault and not source.is_clutter


def _archive(archive: Source, depth: int) -> Iterator[Source]:
    members = _tar_members if archive.parts[-1].lower().endswith(_TAR_SUFFIXES) else _zip_members
    try:
        content = archive.content
        with Path(archive.path).open("rb") if content is None else io.BytesIO(content) as file:
            for name, content, fault in members(file):
                path = f"{archive.path}:{_printable(name).removeprefix('./')}"
                member = Source(path, archive.parts + _split(name), content, fault)
                if not _is_archive(member):
                    yield member
                elif depth < MAX_NESTING:
                    yield from _archive(member, depth + 1)
                else:
                    yield member._replace(content=None, fault="archives are nested too deeply; unpack one")
    except _DAMAGE as error:
        yield archive._replace(content=None, fault=_explain(error))


def _tar_members(file: IO[bytes]) -> Iterator[tuple[str, bytes | None, str | None]]:
    # One process unpacks for all the workers, and ISA-L does so three times as fast as tarfile's own zlib.
    is_gzipped = file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    file.seek(0)
    with tarfile.open(fileobj=igzip.GzipFile(fileobj=file) if is_gzipped else file) as archive:
        while member := archive.next():
            # The library would keep every header, a million of them in a large archive.
            archive.members.clear()  # type: ignore[attr-defined]
            if member.size > MAX_BYTES:
                yield member.name, None, _TOO_LARGE
            elif member.isfile() and (content := archive.extractfile(member)):
                yield member.name, content.read(), None
            elif not member.isdir():
                yield member.name, None, "it is a link, not a file; pack the archive with tar -h"
        # The library takes a cut or garbled header for the end. A true end is blocks of zeros.
        stream = archive.fileobj
        if stream.tell() != archive.offset + tarfile.BLOCKSIZE or stream.read(_CHUNK).strip(b"\0"):
            raise EOFError("no end-of-archive mark")


def _zip_members(file: IO[bytes]) -> Iterator[tuple[str, bytes | None, str | None]]:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.file_size > MAX_BYTES:
                yield member.filename, None, _TOO_LARGE
            elif not member.is_dir():
                try:
                    yield member.filename, _read_within_limit(archive.open(member)), None
                except _DAMAGE as error:
                    yield member.filename, None, _explain(error)


def _read_within_limit(file: IO[bytes] | io.RawIOBase | igzip.GzipFile) -> bytes:
    chunks, size = [], 0
    while chunk := file.read(_CHUNK):
        if (size := size + len(chunk)) > MAX_BYTES:
            raise InputError(_TOO_LARGE)
        chunks.append(chunk)
    return b"".join(chunks)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be read ({error.strerror.lower()}); check the path"
    cause = str(error).partition("\n")[0].rstrip(":")
    return f"it is cut off or damaged ({cause}); fetch or pack it again"


def _split(path: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[/\\]", _printable(path)) if part not in ("", "."))


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()
