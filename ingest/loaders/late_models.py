"""Numbering a user's own predictions, whose names need not follow CASP's.

A number depends on the other files, so all are surveyed before any is stored. A file that was loaded
before keeps its number, and a new one takes the lowest that is free: a rerun changes nothing. With `replace`,
the numbers of stored models that are not among the files count as free.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from caspdb.ingest.file_names import Place, Submitted, submitted_as
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.lots import parsed_lots
from caspdb.ingest.loaders.model_files import PackedModel, named_place, parse_models, place_of
from caspdb.ingest.loaders.references import References
from caspdb.ingest.prediction_names import bare_name, copies, natural_order, stated_rank
from caspdb.ingest.sources import Source, walk
from caspdb.ingest.tally import Tally
from caspdb.schema.errors import InputError
from caspdb.schema.work import unwatched

_WORD = 12
"""Two files show the same part of a target if they share a run of this many residues."""


class Plan(NamedTuple):
    names: dict[tuple[str, int], Submitted]
    """By path and place in the file."""
    copies: set[str]


class _File(NamedTuple):
    path: str
    place_in_file: int
    sequence: str
    digest: str
    model_number: int = 0
    segment_number: int = 0


def plan(job: Job, paths: Sequence[Path], group: str, target: str | None, chain: str | None) -> Plan:
    known, families = References(job), dict[Place, list[_File]]()
    sources = (source for source in walk(paths) if not submitted_as(source.name))
    for lot in parsed_lots(
        replace(job, tally=Tally(), progress=unwatched), sources, partial(parse_models, chain)
    ):
        for file in lot:
            # A file that cannot be read holds its place, or mending it would shift the others.
            models = [PackedModel(None, None, [])] if isinstance(file.content, InputError) else file.content
            for index, model in enumerate(models):
                if place := _place(file.source, model, target, known):
                    sequence = sys.intern(" ".join(each.sequence for each in model.chains))
                    digest = model.chains[0].digest if model.segments else ""
                    families.setdefault(place, []).append(_File(file.source.path, index, sequence, digest))
    result = Plan({}, set())
    for place, files in families.items():
        spare = copies({file.path for file in files}) | _repeats_of_best(files)
        result.copies.update(spare)
        stored = _stored(job, group, place)
        numbered = _numbered([one for one in files if one.path not in spare], stored, replace=job.replace)
        job.tally.notes += _mixture(place.target, numbered, stored, replace=job.replace)
        for each in numbered:
            result.names[each[:2]] = Submitted(
                place.target, group, each.model_number, False, each.segment_number, place.domain_number
            )
    return result


def _place(source: Source, model: PackedModel, target: str | None, known: References) -> Place | None:
    if not model.segments:
        is_text = source.name.lower().endswith(".txt")
        return None if is_text else named_place(source, model.target, target, known)
    try:
        return place_of(source, model, target, known)
    except InputError:
        return None


def _repeats_of_best(files: list[_File]) -> set[str]:
    """AlphaFold 3 writes its best sample twice: among the samples, and above them."""
    above = {file.digest for file in files if file.digest and "_sample-" not in file.path}
    return {file.path for file in files if "_sample-" in file.path and file.digest in above}


def _stored(job: Job, group: str, place: Place) -> list[_File]:
    rows = job.connection.execute(
        """select path, (row_number() over (partition by source_id order by model_number) - 1),
            first(structure.sequence order by structure_id), first(digest order by structure_id),
            model_number, min(segment_number)
        from model join target using (target_id) join predictor_group using (group_id)
        join model_segment using (model_id) join source_file using (source_id)
        left join structure using (structure_id)
        where target.experiment_id = $1 and lower(target.name) = lower($2)
        and domain_number is not distinct from $3 and lower(code) = lower($4)
        group by path, source_id, model_number order by model_number, path""",
        [job.experiment_id, *place, group],
    ).fetchall()
    return [_File(path, index, sequence or "", *rest) for path, index, sequence, *rest in rows]


@lru_cache(maxsize=64)
def _words(sequence: str) -> frozenset[str]:
    return frozenset(sequence[at : at + _WORD] for at in range(len(sequence) - _WORD + 1))


def _numbered(files: list[_File], stored: list[_File], *, replace: bool) -> list[_File]:
    """Files that show different parts of the target, such as its domains, are segments of the same models."""
    files.sort(key=lambda file: (stated_rank(bare_name(file.path)) or 0, natural_order(file.path)))
    known = _recognised(files, stored)
    shown: dict[int, set[str]] = {}
    for old in stored:
        shown.setdefault(old.segment_number, set()).update(_words(old.sequence))
    parts: dict[int, list[_File]] = {}
    for file in (file for file in files if file not in known):
        words = _words(file.sequence)
        alike = (part for part, seen in shown.items() if not words or not seen or not seen.isdisjoint(words))
        part = next(alike, max(shown, default=0) + 1)
        shown.setdefault(part, set()).update(words)
        parts.setdefault(part, []).append(file)
    numbered = [_File(*file[:4], *old[4:]) for file, old in known.items()]
    for part, members in parts.items():
        kept = known.values() if replace else stored
        taken = {old.model_number for old in kept if old.segment_number == part}
        ranks = [stated_rank(bare_name(file.path)) or 0 for file in members]
        are_stated = all(ranks) and len(set(ranks)) == len(ranks) and taken.isdisjoint(ranks)
        numbers = ranks if are_stated else (number for number in count(1) if number not in taken)
        numbered += [_File(*file[:4], number, part) for file, number in zip(members, numbers, strict=False)]
    return numbered


def _mixture(target: str, files: list[_File], stored: list[_File], *, replace: bool) -> list[str]:
    """A note, if new files will stand beside earlier models that they may be meant to succeed."""
    new, old = ({file.model_number for file in each} for each in (files, stored))
    if not (left := old - new) or not (replace or new - old):
        return []
    remedy = "`caspdb remove model` deletes them" if replace else "--replace numbers new files from 1"
    return [f"{target} keeps models {', '.join(map(str, sorted(left)))} from an earlier load; {remedy}"]


def _recognised(files: list[_File], stored: list[_File]) -> dict[_File, _File]:
    """The stored model that each file is: by its path, else its coordinates, else its bare name."""
    found: dict[_File, _File] = {}
    for trait in range(3) if stored else ():
        claimed = set(found.values())
        free = {_traits(old)[trait]: old for old in reversed(stored) if old not in claimed}
        for file in files:
            if file not in found and (old := free.pop(_traits(file)[trait], None)):
                found[file] = old
    return found


def _traits(file: _File) -> tuple[object, object, object]:
    return file[:2], file.digest, (bare_name(file.path), file.place_in_file)
