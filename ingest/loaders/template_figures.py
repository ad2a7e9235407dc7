"""Loading templates' coverage, identity and other figures, with no coordinates."""

import re
from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import subject_ids
from caspdb.ingest.loaders.merging import Claim, Destination, merge
from caspdb.ingest.loaders.table_files import Entry, load_records, record_sources
from caspdb.ingest.readers.target_list import PDB_CODE
from caspdb.ingest.readers.template_tables import TemplateFigures, read_template_figures
from caspdb.schema.rows import insert, next_id

_TEMPLATE = Destination("template", ["template_id"])
_MATCH = Destination("template_match", ["unit_id", "template_id"], has_source=True)
_NAIVE = Destination("naive_model", ["unit_id", "template_id"], has_source=True)


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_template_figures, _store)


def _store(job: Job, entries: list[Entry[TemplateFigures]]) -> None:
    found = subject_ids.with_unit_ids(job, entries, [entry.record.unit for entry in entries])
    ids = _template_ids(job, [(entry, target_id) for entry, target_id, _ in found])
    keyed = [(entry, (unit_id, id_)) for (entry, _, unit_id), id_ in zip(found, ids, strict=True)]
    merge(job, _TEMPLATE, [Claim(e, key[1:], {"release_date": e.record.release_date}) for e, key in keyed])
    merge(job, _MATCH, [Claim(entry, key, entry.record.match) for entry, key in keyed])
    merge(
        job,
        _NAIVE,
        [Claim(e, key, e.record.naive) for e, key in keyed if set(e.record.naive.values()) != {None}],
    )


def _template_ids(job: Job, entries: Sequence[tuple[Entry[TemplateFigures], int]]) -> list[int]:
    """For each entry and target id: the target's template of that name, the library's, or a new one."""
    query = "select target_id, name, template_id from template where experiment_id = ?"
    known = {row[:2]: row[2] for row in job.connection.execute(query, [job.experiment_id]).fetchall()}
    keys = [(target_id, entry.record.template) for entry, target_id in entries]
    new = {
        key: entry.file
        for key, (entry, _) in zip(keys, entries, strict=True)
        if key not in known and (None, key[1]) not in known
    }
    if new:
        record_sources(job, new.values())
        known |= {key: id_ for id_, key in enumerate(new, next_id(job.connection, "template", "template_id"))}
        columns = {
            "template_id": [known[key] for key in new],
            "experiment_id": [job.experiment_id] * len(new),
            "target_id": [target_id for target_id, _ in new],
            "name": [name for _, name in new],
            "pdb_code": [name[:4] if re.fullmatch(rf"{PDB_CODE}(_\w+)?", name) else None for _, name in new],
            "source_id": [file.source_id for file in new.values()],
        }
        insert(job.connection, "template", columns)
    return [known.get(key) or known[None, key[1]] for key in keys]
