"""What was measured on models. For any key there is at most one imported and one computed value."""

from sqlalchemy import REAL, CheckConstraint, Double, Integer, SmallInteger, String
from sqlalchemy.schema import SchemaItem

from caspdb.schema.tables.base import column, link, origin, table

_SCORED = ("model_id", "segment_number", "unit_id")


def _scored() -> tuple[SchemaItem, ...]:
    return (
        link("model.model_id", "The model."),
        column("segment_number", SmallInteger, "The model's segment, from 1; 0 for all of them joined."),
        link("unit.unit_id", "The unit."),
    )


measure = table(
    "measure",
    "A quantity that models are scored by. An imported column of a new name adds one.",
    column("name", String, "The measure's name, in lower case: gdt_ts, cad_aa, ...", primary=True),
    column("direction", SmallInteger, "1 if larger is better, -1 if smaller is, 0 if neither or unknown."),
    column("minimum", Double, "The low end of the scale; NULL if open.", null=True),
    column("maximum", Double, "The high end of the scale; NULL if open.", null=True),
    column("description", String, "What it measures."),
    CheckConstraint("direction between -1 and 1"),
)

superposition_count = table(
    "superposition_count",
    "The most residues that one rigid superposition brings within a threshold.",
    *_scored(),
    column("threshold", REAL, "The distance, in angstroms: 0.5 to 10 in steps of 0.5."),
    column("residue_count", Integer, "C-alphas no further than the threshold from their native places."),
    column("unit_length", Integer, "Residues of the unit that have a native C-alpha."),
    *origin(),
    key=(*_SCORED, "threshold", "run_id"),
)

score = table(
    "score",
    "A measure's value for a model on a unit. A missing value has no row.",
    *_scored(),
    column("measure", String, "The measure's name."),
    column("value", Double, "The value, on the measure's scale."),
    *origin(),
    key=(*_SCORED, "measure", "run_id"),
)

residue_score = table(
    "residue_score",
    "How well a model places one residue. Stored on request.",
    *_scored(),
    column("position", Integer, "The target position."),
    column("deviation", REAL, "C-alpha error in angstroms, under the 4 A GDT superposition.", null=True),
    column("lddt", REAL, "The residue's all-atom lDDT, from 0 to 1.", null=True),
    link("scoring_run.run_id", "The run that computed it."),
    key=(*_SCORED, "position"),
)

placed_residues = table(
    "placed_residues",
    "Which residues a model has within 3.8 A of their native places, under the AL0 superposition.",
    *_scored(),
    column("mask", String, "1 or 0 for each resolved residue of the unit, in order."),
    link("scoring_run.run_id", "The run that computed it."),
    key=_SCORED,
)

scoring_receipt = table(
    "scoring_receipt",
    "Records that a run has dealt with a model on a unit, so that it is not scored again.",
    link("model.model_id", "The model."),
    link("unit.unit_id", "The unit."),
    link("scoring_run.run_id", "The run."),
    column("note", String, "Why a value is missing, or what it was measured against.", null=True),
    key=("model_id", "unit_id", "run_id"),
)
