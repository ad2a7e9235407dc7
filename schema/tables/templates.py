"""Known structures, and how they match units."""

from sqlalchemy import Date, Double, Integer, String

from caspdb.schema.tables.base import column, foreign_key, identity, link, origin, table

template = table(
    "template",
    "A chain of known structure that predictors might have copied.",
    identity("template_id"),
    foreign_key("experiment.experiment_id", "The experiment that it was loaded for."),
    link("target.target_id", "The one target that it serves; NULL if it serves all.", null=True),
    column("name", String, "Entry and chain (5hok_A), or another name, such as a SCOP id."),
    column("pdb_code", String, "The PDB entry, in lower case.", null=True),
    column("release_date", Date, "Its release; failing that, a year after its deposition.", null=True),
    link("structure.structure_id", "Its coordinates; NULL if only figures were imported.", null=True),
    link("source_file.source_id", "The file that it came from."),
    key=("experiment_id", "target_id", "name"),
)

template_match = table(
    "template_match",
    "How well a template superposes on a unit's native, whatever its sequence.",
    link("unit.unit_id", "The unit."),
    link("template.template_id", "The template."),
    column("coverage_pct", Double, "Unit residues matched in order within 5 A, in percent."),
    column("seq_id_pct", Double, "Identical residues among the matched pairs, in percent.", null=True),
    column("swali_pct", Double, "Unit residues matched in order within 3.8 A, in percent.", null=True),
    column("aligned_length", Integer, "The number of matched pairs.", null=True),
    column("rmsd", Double, "C-alpha RMSD of the matched pairs, in angstroms.", null=True),
    column("tm_score", Double, "TM-score by the unit's length, from 0 to 1.", null=True),
    column(
        "conserved_contacts_pct", Double, "Native contacts that the template keeps, in percent.", null=True
    ),
    column("swali_mask", String, "1 or 0 for each resolved unit residue: is it a SWALI pair?", null=True),
    *origin(),
    key=("unit_id", "template_id", "run_id"),
)

naive_model = table(
    "naive_model",
    "The scores of a template's backbone, copied onto the residues that SWALI aligns.",
    link("unit.unit_id", "The unit."),
    link("template.template_id", "The template."),
    column("gdt_ts", Double, "GDT_TS, from 0 to 100; NULL if too few residues align.", null=True),
    column("al0", Double, "AL0, from 0 to 100.", null=True),
    *origin(),
    key=("unit_id", "template_id", "run_id"),
)

reference_pair = table(
    "reference_pair",
    "A residue pair of an imported structure alignment of a target and a template.",
    foreign_key("target.target_id", "The target."),
    column("template_name", String, "The template, spelt as in the template table."),
    column("method", String, "What made the alignment: VAST, DALI, ..."),
    column("position", Integer, "The target position."),
    column("template_number", Integer, "The template residue's number."),
    column("template_insertion_code", String, "The template residue's insertion code; empty if none."),
    link("source_file.source_id", "The file."),
    key=("target_id", "template_name", "method", "position"),
)
