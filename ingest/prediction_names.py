"""The order and the duplicates in the output folders of AlphaFold 2 and 3, ColabFold and Boltz."""

import re
from collections.abc import Collection

from caspdb.ingest.file_names import stem

_RANKED = re.compile(r"ranked_(\d{1,6})(?!\d)")
_RANK = re.compile(r"(?<![a-z])rank_(\d{1,6})(?!\d)")
_RELAXATION = re.compile(r"(?<![a-z])(un)?relaxed_")
_TEMPLATE_FOLDER = re.compile(r"_env/templates[^/]*$")


def stated_rank(name: str) -> int | None:
    """The place, from 1, that AlphaFold 2 (`ranked_0`) or ColabFold (`_rank_001_`) gives a prediction."""
    if found := _RANKED.search(name):
        return int(found[1]) + 1
    return int(found[1]) or None if (found := _RANK.search(name)) else None


def natural_order(path: str) -> str:
    """A sort key under which `model_2` is before `model_10`, and a folder's files before its folders."""
    folder, _, name = re.sub(r"\d+", lambda digits: digits[0].zfill(12), path).rpartition("/")
    return f"{folder}\0{name}"


def copies(paths: Collection[str]) -> set[str]:
    """The files that are no predictions of their own: other forms of one, and ColabFold's templates."""
    ranked_folders = {folder for folder, name in map(_split, paths) if _RANKED.search(name)}
    kept: set[tuple[str, str]] = set()
    spare = set()
    for path in sorted(paths, key=lambda path: ("unrelaxed_" in _split(path)[1], path)):
        folder, name = _split(path)
        prediction = folder, _RELAXATION.sub("", name)
        is_ranked_elsewhere = (
            folder in ranked_folders and _RELAXATION.search(name) and not _RANKED.search(name)
        )
        if prediction in kept or is_ranked_elsewhere or _TEMPLATE_FOLDER.search(folder):
            spare.add(path)
        kept.add(prediction)
    return spare


def _split(path: str) -> tuple[str, str]:
    cut = max(path.rfind("/"), path.rfind(":")) + 1
    return path[: max(cut - 1, 0)], stem(path[cut:])


def bare_name(path: str) -> str:
    """A file's name without its folder or format."""
    return _split(path)[1]
