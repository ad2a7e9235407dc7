"""Superposing templates on a native, whatever their sequences."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from caspdb.ingest.pairing import read_native, read_template_chains
from caspdb.ingest.sources import Source
from caspdb.schema.chains import Coordinates
from caspdb.scoring.template_match import match_template
from caspdb.standalone.survey import Row, Survey, rounded

FIGURES = ("coverage_pct", "seq_id_pct", "swali_pct", "rmsd", "tm_score")


def alignment_survey(
    native_path: Path,
    template_paths: Sequence[Path],
    *,
    residues: str | None,
    chain: str | None,
    conformer: int | None,
) -> Survey:
    native = read_native(native_path, chain=chain, conformer=conformer, residues=residues)
    survey = Survey(
        ["template", *FIGURES], partial(_match, native.unit.ca, native.unit.sequence), template_paths
    )
    survey.tally.notes += native.notes
    return survey


def _match(native: Coordinates, sequence: str, source: Source) -> list[Row]:
    rows: list[Row] = []
    for label, template in read_template_chains(source, ca_only=True):
        match = match_template(native, sequence, template.ca, template.sequence)
        rows.append((label, *(rounded(getattr(match, figure, None)) for figure in FIGURES)))
    return rows
