"""Matching templates to units, and scoring the naive models of the best."""

from collections.abc import Iterator

from caspdb.schema.rows import Connection, id_list
from caspdb.schema.stored_chains import read_chains
from caspdb.scoring.alignment_accuracy import alignment_accuracy
from caspdb.scoring.contacts import conserved_contacts
from caspdb.scoring.gdt import gdt
from caspdb.scoring.jobs.batches import BATCH_RESIDUES, TemplateBatch
from caspdb.scoring.jobs.natives import UNIT_NATIVES, read_units
from caspdb.scoring.jobs.results import Results, Rows, mask_text
from caspdb.scoring.template_match import match_template, naive_model

_BATCH_TEMPLATES = BATCH_RESIDUES // 100

CANDIDATES = {
    "template_match": "unit_templates",
    "naive_model": "(from template_matches where coverage_rank <= number_parameter('naive_template_count'))",
}
"""For each table of results, the view that says which pairs of unit and template should have a row."""


def find_pending(connection: Connection, table: str, target_ids: list[int], run_id: int) -> int:
    """List the pairs that lack a row from this run in the table, and return their number."""
    [(count,)] = connection.execute(
        f"""create or replace temporary table pending as
        select natives.target_id, unit_id, template_id, template.structure_id
        from (select unit_id, template_id from {CANDIDATES[table]})
        inner join ({UNIT_NATIVES}) as natives using (unit_id)
        inner join template using (template_id)
        anti join (from {table} where run_id = ?) using (unit_id, template_id)
        where template.structure_id is not null and natives.target_id in {id_list(target_ids)}
        order by all""",
        [run_id],
    ).fetchall()
    return int(count)


def pending_batches(connection: Connection, run_id: int) -> Iterator[TemplateBatch]:
    targets = connection.execute(
        "select target_id, list(distinct unit_id) from pending group by all order by 1"
    )
    for target_id, unit_ids in targets.fetchall():
        units = read_units(connection, target_id)
        for unit_id in sorted(unit_ids):
            query = "select template_id, structure_id from pending where unit_id = ? order by 1"
            pairs = connection.execute(query, [unit_id]).fetchall()
            for start in range(0, len(pairs), _BATCH_TEMPLATES):
                wanted = dict(pairs[start : start + _BATCH_TEMPLATES])
                chains = read_chains(connection, wanted.values())
                yield TemplateBatch(units[unit_id], {id_: chains[wanted[id_]] for id_ in wanted}, run_id)


def match_templates(batch: TemplateBatch) -> Results:
    rows, native = Rows(), batch.unit.native
    for template_id, packed in batch.templates.items():
        template, key = packed.unpack(), (batch.unit.unit_id, template_id, batch.run_id)
        if match := match_template(native.ca, native.sequence, template.ca, template.sequence):
            rows.add(
                "template_match",
                *key,
                *(match.coverage_pct, match.seq_id_pct, match.swali_pct, match.aligned_length),
                *(match.rmsd, match.tm_score),
                conserved_contacts(native.ca, template.ca, match.partners, native.numbers),
                mask_text(match.swali_partners >= 0),
            )
        else:
            rows.add("template_match", *key, 0.0, None, 0.0, 0, None, None, None, "0" * len(native))
    return rows.finish(len(batch.templates))


def score_naive_models(batch: TemplateBatch) -> Results:
    rows, native = Rows(), batch.unit.native
    for template_id, packed in batch.templates.items():
        template, gdt_ts, al0 = packed.unpack(), None, None
        if match := match_template(native.ca, native.sequence, template.ca, template.sequence):
            model = naive_model(template.ca, match.swali_partners)
            if found := gdt(model, native.ca):
                accuracy = alignment_accuracy(model, native.ca, native.numbers, found)
                gdt_ts, al0 = found.gdt_ts, accuracy.al0 if accuracy else None
        rows.add("naive_model", batch.unit.unit_id, template_id, batch.run_id, gdt_ts, al0)
    return rows.finish(len(batch.templates))
