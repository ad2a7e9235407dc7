"""Loading known structures, chain by chain, for one target or as the experiment's library."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from caspdb.ingest import registry
from caspdb.ingest.file_names import place_in, stem, unit_place
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.aligned_models import unbuild_aligned_segments
from caspdb.ingest.loaders.lots import Parsed, parsed_lots
from caspdb.ingest.loaders.references import References
from caspdb.ingest.names import PDB_ENTRY, template_name
from caspdb.ingest.readers.contents import Entry
from caspdb.ingest.readers.pdb_entry import read_entry
from caspdb.ingest.readers.structures import read_conformer
from caspdb.ingest.sources import walk
from caspdb.ingest.tally import Rejection
from caspdb.schema.errors import InputError
from caspdb.schema.rows import id_list, literal, next_id, registered, transaction, values
from caspdb.schema.staleness import forget_templates, forget_threading
from caspdb.schema.stored_chains import PackedChain, delete_chains, pack, write_chains

_ENTRY_FILE = re.compile(rf"pdb({PDB_ENTRY})", re.IGNORECASE)
_PDB_NAME = re.compile(rf"({PDB_ENTRY})(_\w{{1,4}})?")
_SCOP_NAME = re.compile(rf"d({PDB_ENTRY})[\w.]{{2}}")
_Content = tuple[Entry, list[PackedChain]]


class _Template(NamedTuple):
    target: str | None
    name: str
    entry: Entry
    chain: PackedChain
    file: Parsed[_Content]


def load(job: Job, paths: Sequence[Path], *, target: str | None = None) -> None:
    known = References(job).names
    for lot in parsed_lots(job, walk(paths), _parse):
        templates: list[_Template] = []
        rejections = []
        for file in lot:
            if isinstance(file.content, InputError):
                rejections.append(Rejection(file.source.path, str(file.content)))
            else:
                place = unit_place(target) if target else place_in(file.source.parts[-3:-1], known)
                templates += _named(file, *file.content, place.target if place else None)
        with transaction(job.connection):
            rejections += _store(job, templates)
            job.record_outcome([file.source.path for file in lot], rejections)


def _parse(content: bytes) -> _Content:
    chains = [pack(chain) for chain in read_conformer(content)]
    return read_entry(content), chains


def _named(
    file: Parsed[_Content], entry: Entry, chains: list[PackedChain], target: str | None
) -> Iterator[_Template]:
    """`5hok_A` if the file is named for an entry; else its name, with the chain's if it has several."""
    name = stem(file.source.name)
    name = template_name(found[1] if (found := _ENTRY_FILE.fullmatch(name)) else name)
    pdb_name = _PDB_NAME.fullmatch(name)
    if coded := pdb_name or _SCOP_NAME.fullmatch(name):
        entry = entry._replace(pdb_code=entry.pdb_code or coded[1])
    is_whole_name = len(chains) == 1 and (not pdb_name or pdb_name[2])
    for chain in chains:
        prefix = pdb_name[1] if pdb_name else name
        chain_name = f"{prefix}_{chain.name}" if chain.name else prefix
        yield _Template(target, name if is_whole_name else chain_name, entry, chain, file)


def _stated_date(entry: Entry) -> date | None:
    return None if entry.is_date_assumed else entry.release_date


def _store(job: Job, templates: list[_Template]) -> list[Rejection]:
    targets = registry.target_ids(job, [each.target for each in templates if each.target])
    rows = job.connection.execute(
        f"""select target_id, name, template_id, structure_id, digest, release_date
        from template left join structure using (structure_id)
        where experiment_id = ? and name in [{", ".join(literal(each.name) for each in templates)}]""",
        [job.experiment_id],
    ).fetchall()
    stored = {row[:2]: row[2:] for row in rows}
    first_id, rejections = next_id(job.connection, "template", "template_id"), []
    accepted: dict[int, tuple[int | None, _Template]] = {}
    for new_id, template in enumerate(templates, first_id):
        key = targets.get(template.target or ""), template.name
        template_id, old_id, digest, released = stored.get(key, (new_id, None, None, None))
        is_redated = job.replace and _stated_date(template.entry) not in (None, released)
        if digest == template.chain.digest and not is_redated:
            job.tally.unchanged += 1
        elif digest and (template_id in accepted or not job.replace):
            reason = f"a different {template.name} is already loaded; give one file for it, with --replace"
            rejections.append(Rejection(template.file.source.path, reason))
        else:
            delete_chains(job.connection, [old_id] if old_id else [])
            stored[key] = template_id, None, template.chain.digest, template.entry.release_date
            accepted[template_id] = key[0], template
    if accepted:
        _write(job, accepted)
    return rejections


def _write(job: Job, accepted: dict[int, tuple[int | None, _Template]]) -> None:
    targets, templates = zip(*accepted.values(), strict=True)
    files = [(each.file.source.path, each.file.sha256) for each in templates]
    source_ids = dict(zip(dict.fromkeys(files), job.record_sources(list(dict.fromkeys(files))), strict=True))
    columns = {
        "template_id": list(accepted),
        "experiment_id": [job.experiment_id] * len(templates),
        "target_id": list(targets),
        "name": [each.name for each in templates],
        "pdb_code": [each.entry.pdb_code for each in templates],
        "release_date": [each.entry.release_date for each in templates],
        "structure_id": list(write_chains(job.connection, [each.chain for each in templates])),
        "source_id": [source_ids[file] for file in files],
    }
    new_dates = [_stated_date(each.entry) if job.replace else None for each in templates]
    with registered(job.connection, "given", columns | {"new_date": new_dates}):
        job.connection.execute(
            """update template set structure_id = given.structure_id, source_id = given.source_id,
                pdb_code = coalesce(given.pdb_code::varchar, template.pdb_code),
                release_date = coalesce(new_date::date, template.release_date, given.release_date::date)
            from given where given.template_id = template.template_id"""
        )
        job.connection.execute(
            """insert into template by name
            select * exclude new_date from given anti join template using (template_id)"""
        )
    if assumed := sum(each.entry.is_date_assumed for each in templates):
        job.tally.notes.append(
            f"{assumed:,} templates give only a deposition date: each is taken as released a year later"
        )
    forget_templates(job.connection, accepted)
    unbuild_aligned_segments(job.connection, accepted)
    scoped = id_list(target for target in set(targets) if target)
    served = f"select target_id from target where experiment_id = ? and (? or target_id in {scoped})"
    forget_threading(job.connection, values(job.connection, served, job.experiment_id, None in targets))
    job.tally.loaded += len(accepted)
