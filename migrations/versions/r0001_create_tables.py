"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accuracy_rule",
        sa.Column("rule", sa.String, primary_key=True, comment="The rule's name."),
        sa.Column("measure", sa.String, primary_key=True, comment="The measure tested."),
        sa.Column(
            "comparison",
            sa.String,
            nullable=False,
            comment="How the value must compare with the threshold: >, >=, < or <=.",
        ),
        sa.Column("threshold", sa.Double, nullable=False, comment="The threshold, on the measure's scale."),
        sa.Column(
            "min_predicted_pct",
            sa.Double,
            nullable=False,
            comment="The least share of the unit that the model must cover; 0 for any.",
        ),
        sa.Column(
            "min_confidence_pct",
            sa.Double,
            nullable=False,
            comment="The least confidence times TSpc, in percent; 0 for any.",
        ),
        sa.CheckConstraint("comparison in ('>', '>=', '<', '<=')"),
        comment="A test of a home-run rule. A model that passes any of a rule's tests is accurate.",
    )
    op.create_table(
        "aligned_residue",
        sa.Column("segment_id", sa.Integer, nullable=False, comment="The segment."),
        sa.Column(
            "target_number", sa.Integer, nullable=False, comment="The target residue's number, as submitted."
        ),
        sa.Column("target_letter", sa.String, nullable=False, comment="The target residue's amino acid."),
        sa.Column("template_number", sa.Integer, nullable=False, comment="The parent residue's number."),
        sa.Column(
            "template_insertion_code",
            sa.String,
            nullable=False,
            comment="The parent residue's insertion code; empty if none.",
        ),
        sa.Column("template_letter", sa.String, nullable=False, comment="The parent residue's amino acid."),
        comment="A row of an AL submission: a target residue and the parent's residue that it copies.",
    )
    op.create_table(
        "domain_segment",
        sa.Column("domain_id", sa.Integer, nullable=False, comment="The domain."),
        sa.Column("first_position", sa.Integer, nullable=False, comment="The range's first target position."),
        sa.Column(
            "last_position", sa.Integer, nullable=False, comment="The range's last target position, included."
        ),
        sa.CheckConstraint("first_position <= last_position"),
        comment="A range of positions in a domain.",
    )
    op.create_table(
        "experiment",
        sa.Column(
            "experiment_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column("name", sa.String, nullable=False, comment="The experiment's name, such as CASP13."),
        sa.Column(
            "ordinal",
            sa.Integer,
            nullable=False,
            comment="Order in time: larger is later. By default, the number that ends the name.",
        ),
        sa.UniqueConstraint("name"),
        comment="A round of prediction: a CASP, or a laboratory's own benchmark.",
    )
    op.create_table(
        "fold_verdict",
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column("is_correct", sa.Boolean, nullable=False, comment="Whether the fold is correct."),
        comment="The assessor's word on whether a model has a unit's fold.",
    )
    op.create_table(
        "formula_weight",
        sa.Column("formula", sa.String, primary_key=True, comment="The formula's name."),
        sa.Column("measure", sa.String, primary_key=True, comment="The measure's name."),
        sa.Column("weight", sa.Double, nullable=False, comment="The weight."),
        comment="A term of a ranking formula: a weight on one measure's z-score.",
    )
    op.create_table(
        "installed_view",
        sa.Column("name", sa.String, primary_key=True, comment="Its name."),
        sa.Column("kind", sa.String, nullable=False, comment="view, macro or table macro."),
        sa.Column("version", sa.Integer, nullable=False, comment="The version in its header."),
        sa.Column("text_hash", sa.String, nullable=False, comment="A hash of its own text."),
        sa.Column(
            "fingerprint",
            sa.String,
            nullable=False,
            comment="A hash of its text and of all the views and macros that it reads.",
        ),
        comment="A view or macro that caspdb installed. An upgrade replaces these and leaves the user's own.",
    )
    op.create_table(
        "measure",
        sa.Column(
            "name",
            sa.String,
            primary_key=True,
            comment="The measure's name, in lower case: gdt_ts, cad_aa, ...",
        ),
        sa.Column(
            "direction",
            sa.SmallInteger,
            nullable=False,
            comment="1 if larger is better, -1 if smaller is, 0 if neither or unknown.",
        ),
        sa.Column("minimum", sa.Double, comment="The low end of the scale; NULL if open."),
        sa.Column("maximum", sa.Double, comment="The high end of the scale; NULL if open."),
        sa.Column("description", sa.String, nullable=False, comment="What it measures."),
        sa.CheckConstraint("direction between -1 and 1"),
        comment="A quantity that models are scored by. An imported column of a new name adds one.",
    )
    op.create_table(
        "model_parent",
        sa.Column("segment_id", sa.Integer, nullable=False, comment="The segment."),
        sa.Column(
            "parent_number",
            sa.SmallInteger,
            nullable=False,
            comment="The parent's place in the list, from 1.",
        ),
        sa.Column(
            "name",
            sa.String,
            nullable=False,
            comment="The parent, spelt as templates are: 2fne_A, or 1i16 if it has no chain.",
        ),
        comment="A template that a segment says it was built on.",
    )
    op.create_table(
        "model_segment",
        sa.Column(
            "segment_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column(
            "segment_number",
            sa.SmallInteger,
            nullable=False,
            comment="The segment's place in the model, from 1.",
        ),
        sa.Column("domain_number", sa.Integer, comment="The domain that the file is cut to; NULL if whole."),
        sa.Column(
            "format", sa.String, nullable=False, comment="TS (coordinates) or AL (an alignment to a parent)."
        ),
        sa.Column("structure_id", sa.Integer, comment="Its coordinates; NULL until an AL parent is loaded."),
        sa.Column("source_id", sa.Integer, nullable=False, comment="The file."),
        sa.CheckConstraint("format in ('TS', 'AL')"),
        comment="A part of a model that has a frame of its own. Of a complex's chains, the mapped one is "
        "used.",
    )
    op.create_table(
        "naive_model",
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("template_id", sa.Integer, nullable=False, comment="The template."),
        sa.Column("gdt_ts", sa.Double, comment="GDT_TS, from 0 to 100; NULL if too few residues align."),
        sa.Column("al0", sa.Double, comment="AL0, from 0 to 100."),
        sa.Column("run_id", sa.Integer, comment="The run that computed it; NULL if imported."),
        sa.Column("source_id", sa.Integer, comment="The file it was imported from; NULL if computed."),
        sa.CheckConstraint("(run_id is null) != (source_id is null)"),
        comment="The scores of a template's backbone, copied onto the residues that SWALI aligns.",
    )
    op.create_table(
        "parameter",
        sa.Column("name", sa.String, primary_key=True, comment="The parameter's name."),
        sa.Column("value", sa.String, nullable=False, comment="Its value, as text."),
        sa.Column(
            "kind",
            sa.String,
            nullable=False,
            comment="What it may be, such as count, number, boolean or unit_set.",
        ),
        sa.Column("description", sa.String, nullable=False, comment="What it governs."),
        comment="A cut-off or choice that views read. Change it with caspdb set.",
    )
    op.create_table(
        "placed_residues",
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column(
            "segment_number",
            sa.SmallInteger,
            nullable=False,
            comment="The model's segment, from 1; 0 for all of them joined.",
        ),
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column(
            "mask",
            sa.String,
            nullable=False,
            comment="1 or 0 for each resolved residue of the unit, in order.",
        ),
        sa.Column("run_id", sa.Integer, nullable=False, comment="The run that computed it."),
        comment="Which residues a model has within 3.8 A of their native places, under the AL0 "
        "superposition.",
    )
    op.create_table(
        "printed_standing",
        sa.Column(
            "position", sa.Integer, nullable=False, comment="The row's place in the printed table, from 1."
        ),
        sa.Column("group_code", sa.String, primary_key=True, comment="The group's number."),
        sa.Column("group_name", sa.String, nullable=False, comment="The group's name, cut short as printed."),
        sa.Column(
            "assessor_rank", sa.Integer, nullable=False, comment="Its place in the assessor's own table (MR)."
        ),
        sa.Column("superfamily_letters", sa.String, comment="Its letters on targets of a known superfamily."),
        sa.Column("fold_letters", sa.String, comment="Its letters on targets of a known fold."),
        sa.Column("new_fold_letters", sa.String, comment="An N for each new fold that it answered None for."),
        sa.Column("fold_points", sa.Integer, nullable=False, comment="Its fold points, as printed (C)."),
        sa.Column(
            "accuracy_points", sa.Integer, nullable=False, comment="Its accuracy points, as printed (Pt)."
        ),
        comment="A row of Table 1 of Marchler-Bauer and Bryant 1999: a CASP3 group's formula-1 result by "
        "CSpc.",
    )
    op.create_table(
        "printed_statistic",
        sa.Column("paper", sa.String, primary_key=True, comment="The paper: CASP8 or CASP3."),
        sa.Column("statistic", sa.String, primary_key=True, comment="What is counted or measured."),
        sa.Column("experiment", sa.String, primary_key=True, comment="The round that it describes, or all."),
        sa.Column(
            "subject",
            sa.String,
            primary_key=True,
            comment="The unit, class or count that it is about, or all.",
        ),
        sa.Column("value", sa.Double, nullable=False, comment="The printed value."),
        sa.Column(
            "qualifier",
            sa.String,
            nullable=False,
            comment="How the paper states it: exactly, about, over, ...",
        ),
        sa.Column("location", sa.String, nullable=False, comment="The figure, table or section."),
        comment="A number quoted by Kryshtafovych, Fidelis and Moult 2009 or by Marchler-Bauer and Bryant"
        " 1999.",
    )
    op.create_table(
        "printed_target",
        sa.Column("experiment", sa.String, nullable=False, comment="CASP2 or CASP3."),
        sa.Column("unit", sa.String, primary_key=True, comment="The target, named as printed."),
        sa.Column(
            "difficulty_class", sa.String, nullable=False, comment="easy, medium or hard, as printed (D)."
        ),
        sa.Column(
            "has_motif",
            sa.Boolean,
            nullable=False,
            comment="Whether the paper's text says that sequence motifs gave the fold away.",
        ),
        sa.Column(
            "unit_length", sa.Integer, nullable=False, comment="Residues in the chain or domain (Size)."
        ),
        sa.Column(
            "accurate_groups", sa.Integer, nullable=False, comment="Groups with an accurate model (#Crct)."
        ),
        sa.Column(
            "neighbour_rmsd",
            sa.Double,
            nullable=False,
            comment="Mean C-alpha RMSD of the structural neighbours, in angstroms (SCRms).",
        ),
        sa.Column(
            "coverage_pct",
            sa.Double,
            nullable=False,
            comment="Mean percentage of the target that they superpose on (SCFrac).",
        ),
        sa.Column(
            "seq_id_pct",
            sa.Double,
            nullable=False,
            comment="Mean percentage of identical residues in their alignments (SC%Id).",
        ),
        sa.Column(
            "longest_length",
            sa.Integer,
            nullable=False,
            comment="The number of pairs in the longest alignment (BSCLen).",
        ),
        sa.Column(
            "longest_rmsd",
            sa.Double,
            nullable=False,
            comment="That alignment's C-alpha RMSD, in angstroms (BSCRms).",
        ),
        sa.Column(
            "best_length",
            sa.Integer,
            nullable=False,
            comment="Residues in the model with the best CSpc (BMLen).",
        ),
        sa.Column(
            "best_rmsd", sa.Double, nullable=False, comment="That model's C-alpha RMSD, in angstroms (BMRms)."
        ),
        sa.Column(
            "best_cspc",
            sa.Double,
            nullable=False,
            comment="That model's contact specificity, in percent (BMCSpc).",
        ),
        comment="A row of Table 2 of Marchler-Bauer and Bryant 1999: a target, its neighbours and its "
        "best model.",
    )
    op.create_table(
        "residue_coordinates",
        sa.Column("structure_id", sa.Integer, nullable=False, comment="The chain."),
        sa.Column(
            "residue_index",
            sa.SmallInteger,
            nullable=False,
            comment="The residue's place in the chain, from 0.",
        ),
        sa.Column(
            "atom_mask",
            sa.SmallInteger,
            nullable=False,
            comment="Bit k is set if atom k (N, CA, C, O, CB, ... in PDB order) is there.",
        ),
        sa.Column(
            "xyz",
            sa.ARRAY(sa.Integer),
            nullable=False,
            comment="x, y and z of each atom that is there, in thousandths of an angstrom.",
        ),
        comment="The heavy atoms of a residue.",
    )
    op.create_table(
        "residue_mapping",
        sa.Column("structure_id", sa.Integer, nullable=False, comment="The chain."),
        sa.Column(
            "method",
            sa.String,
            nullable=False,
            comment="How the positions were found: numbering (the file's own) or sequence.",
        ),
        sa.Column(
            "positions",
            sa.ARRAY(sa.Integer),
            nullable=False,
            comment="Each residue's target position; 0 if it is not in the target.",
        ),
        comment="Where a model's or native's residues lie on the target. Only a mapped chain is scored.",
    )
    op.create_table(
        "residue_score",
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column(
            "segment_number",
            sa.SmallInteger,
            nullable=False,
            comment="The model's segment, from 1; 0 for all of them joined.",
        ),
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("position", sa.Integer, nullable=False, comment="The target position."),
        sa.Column(
            "deviation", sa.REAL, comment="C-alpha error in angstroms, under the 4 A GDT superposition."
        ),
        sa.Column("lddt", sa.REAL, comment="The residue's all-atom lDDT, from 0 to 1."),
        sa.Column("run_id", sa.Integer, nullable=False, comment="The run that computed it."),
        comment="How well a model places one residue. Stored on request.",
    )
    op.create_table(
        "score",
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column(
            "segment_number",
            sa.SmallInteger,
            nullable=False,
            comment="The model's segment, from 1; 0 for all of them joined.",
        ),
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("measure", sa.String, nullable=False, comment="The measure's name."),
        sa.Column("value", sa.Double, nullable=False, comment="The value, on the measure's scale."),
        sa.Column("run_id", sa.Integer, comment="The run that computed it; NULL if imported."),
        sa.Column("source_id", sa.Integer, comment="The file it was imported from; NULL if computed."),
        sa.CheckConstraint("(run_id is null) != (source_id is null)"),
        comment="A measure's value for a model on a unit. A missing value has no row.",
    )
    op.create_table(
        "scoring_receipt",
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("run_id", sa.Integer, nullable=False, comment="The run."),
        sa.Column("note", sa.String, comment="Why a value is missing, or what it was measured against."),
        comment="Records that a run has dealt with a model on a unit, so that it is not scored again.",
    )
    op.create_table(
        "scoring_run",
        sa.Column(
            "run_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column("method", sa.String, nullable=False, comment="The method: gdt, lddt, ..."),
        sa.Column(
            "version",
            sa.Integer,
            nullable=False,
            comment="The method's version. It rises whenever results would change.",
        ),
        sa.Column(
            "parameters", sa.String, nullable=False, comment="The options that affect results, as JSON."
        ),
        sa.UniqueConstraint("method", "version", "parameters"),
        comment="One way of computing some measures: a method at a version, with its parameters.",
    )
    op.create_table(
        "structure",
        sa.Column(
            "structure_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "chain_name", sa.String, nullable=False, comment="The chain's name in its file; may be empty."
        ),
        sa.Column("sequence", sa.String, nullable=False, comment="A letter for each residue."),
        sa.Column(
            "residue_numbers",
            sa.ARRAY(sa.Integer),
            nullable=False,
            comment="Each residue's number in the file.",
        ),
        sa.Column(
            "insertion_codes",
            sa.String,
            nullable=False,
            comment="Each residue's insertion code or a space, less trailing spaces.",
        ),
        sa.Column(
            "digest",
            sa.String,
            nullable=False,
            comment="A hash of sequence and coordinates, to tell a changed chain from a copy.",
        ),
        comment="A protein chain as its file gave it: a model segment, a native or a template.",
    )
    op.create_table(
        "superposition_count",
        sa.Column("model_id", sa.Integer, nullable=False, comment="The model."),
        sa.Column(
            "segment_number",
            sa.SmallInteger,
            nullable=False,
            comment="The model's segment, from 1; 0 for all of them joined.",
        ),
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column(
            "threshold",
            sa.REAL,
            nullable=False,
            comment="The distance, in angstroms: 0.5 to 10 in steps of 0.5.",
        ),
        sa.Column(
            "residue_count",
            sa.Integer,
            nullable=False,
            comment="C-alphas no further than the threshold from their native places.",
        ),
        sa.Column(
            "unit_length",
            sa.Integer,
            nullable=False,
            comment="Residues of the unit that have a native C-alpha.",
        ),
        sa.Column("run_id", sa.Integer, comment="The run that computed it; NULL if imported."),
        sa.Column("source_id", sa.Integer, comment="The file it was imported from; NULL if computed."),
        sa.CheckConstraint("(run_id is null) != (source_id is null)"),
        comment="The most residues that one rigid superposition brings within a threshold.",
    )
    op.create_table(
        "template_match",
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("template_id", sa.Integer, nullable=False, comment="The template."),
        sa.Column(
            "coverage_pct",
            sa.Double,
            nullable=False,
            comment="Unit residues matched in order within 5 A, in percent.",
        ),
        sa.Column("seq_id_pct", sa.Double, comment="Identical residues among the matched pairs, in percent."),
        sa.Column("swali_pct", sa.Double, comment="Unit residues matched in order within 3.8 A, in percent."),
        sa.Column("aligned_length", sa.Integer, comment="The number of matched pairs."),
        sa.Column("rmsd", sa.Double, comment="C-alpha RMSD of the matched pairs, in angstroms."),
        sa.Column("tm_score", sa.Double, comment="TM-score by the unit's length, from 0 to 1."),
        sa.Column(
            "conserved_contacts_pct",
            sa.Double,
            comment="Native contacts that the template keeps, in percent.",
        ),
        sa.Column(
            "swali_mask", sa.String, comment="1 or 0 for each resolved unit residue: is it a SWALI pair?"
        ),
        sa.Column("run_id", sa.Integer, comment="The run that computed it; NULL if imported."),
        sa.Column("source_id", sa.Integer, comment="The file it was imported from; NULL if computed."),
        sa.CheckConstraint("(run_id is null) != (source_id is null)"),
        comment="How well a template superposes on a unit's native, whatever its sequence.",
    )
    op.create_table(
        "unit_flag",
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("has_motif", sa.Boolean, comment="Whether sequence motifs gave the fold away."),
        sa.Column("is_found_by_blast", sa.Boolean, comment="Whether plain BLAST found a template."),
        sa.Column("is_new_fold", sa.Boolean, comment="Whether the assessor judged the fold new."),
        comment="Curated facts about how recognisable a unit's fold was. NULL means not stated.",
    )
    op.create_table(
        "unit_segment",
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        sa.Column("first_position", sa.Integer, nullable=False, comment="The range's first target position."),
        sa.Column(
            "last_position", sa.Integer, nullable=False, comment="The range's last target position, included."
        ),
        sa.CheckConstraint("first_position <= last_position"),
        comment="A range of positions in a unit. Whole chains, and domains that no list defines, have none.",
    )
    op.create_table(
        "unit_set_member",
        sa.Column("unit_set", sa.String, nullable=False, comment="The set's name."),
        sa.Column("unit_id", sa.Integer, nullable=False, comment="The unit."),
        comment="A unit in one of the user's own unit sets. The built-in sets are derived in a view.",
    )
    op.create_table(
        "unmapped_chain",
        sa.Column("structure_id", sa.Integer, nullable=False, comment="The chain."),
        sa.Column("fault", sa.String, comment="Why it was rejected; NULL if it is merely not needed."),
        comment="A model's or native's chain that was tried against its target, and is not used.",
    )
    op.create_table(
        "predictor_group",
        sa.Column(
            "group_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "experiment_id",
            sa.Integer,
            sa.ForeignKey("experiment.experiment_id"),
            nullable=False,
            comment="The experiment that the group took part in.",
        ),
        sa.Column(
            "code",
            sa.String,
            nullable=False,
            comment="The group's number as text (043), or its name if it has no number.",
        ),
        sa.Column("name", sa.String, comment="The group's name."),
        sa.Column(
            "is_server", sa.Boolean, comment="Whether the group is a server; NULL if nothing has said."
        ),
        sa.Column(
            "is_late",
            sa.Boolean,
            nullable=False,
            comment="Whether the group was entered after the round, with --group.",
        ),
        sa.UniqueConstraint("experiment_id", "code"),
        comment="A team or server that sent models to one experiment.",
    )
    op.create_table(
        "rejection",
        sa.Column(
            "experiment_id",
            sa.Integer,
            sa.ForeignKey("experiment.experiment_id"),
            nullable=False,
            comment="The experiment that it was meant for.",
        ),
        sa.Column("kind", sa.String, nullable=False, comment="What it was loaded as: models, scores, ..."),
        sa.Column(
            "path", sa.String, nullable=False, comment="Its path as given; archive:member for a member."
        ),
        sa.Column(
            "reason",
            sa.String,
            nullable=False,
            comment="The cause, with the line if there is one, and the remedy.",
        ),
        comment="An input that could not be used. Loading the same path again clears its rows.",
    )
    op.create_table(
        "source_file",
        sa.Column(
            "source_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "experiment_id",
            sa.Integer,
            sa.ForeignKey("experiment.experiment_id"),
            nullable=False,
            comment="The experiment that it was loaded into.",
        ),
        sa.Column("kind", sa.String, nullable=False, comment="What it was loaded as: models, scores, ..."),
        sa.Column(
            "path", sa.String, nullable=False, comment="Its path as given; archive:member for a member."
        ),
        sa.Column("sha256", sa.String, nullable=False, comment="The hash of its bytes, in hexadecimal."),
        comment="A file, or a member of an archive, that something was loaded from.",
    )
    op.create_table(
        "target",
        sa.Column(
            "target_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "experiment_id",
            sa.Integer,
            sa.ForeignKey("experiment.experiment_id"),
            nullable=False,
            comment="The experiment that set the target.",
        ),
        sa.Column("name", sa.String, nullable=False, comment="The target's name, such as T0951 or T1046s1."),
        sa.Column(
            "sequence", sa.String, comment="One-letter sequence. Target positions count along it from 1."
        ),
        sa.Column(
            "kind", sa.String, comment="all_groups, server_only, refinement or assisted; NULL if unstated."
        ),
        sa.Column(
            "is_cancelled", sa.Boolean, nullable=False, comment="Whether the organisers withdrew the target."
        ),
        sa.Column("deadline", sa.Date, comment="The last day for predictions."),
        sa.Column(
            "pdb_code", sa.String, comment="The PDB entry of the target's own structure, in lower case."
        ),
        sa.Column("description", sa.String, comment="What the protein is."),
        sa.UniqueConstraint("experiment_id", "name"),
        sa.CheckConstraint("kind in ('all_groups', 'server_only', 'refinement', 'assisted')"),
        comment="A protein chain whose structure groups were asked to predict.",
    )
    op.create_table(
        "template",
        sa.Column(
            "template_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "experiment_id",
            sa.Integer,
            sa.ForeignKey("experiment.experiment_id"),
            nullable=False,
            comment="The experiment that it was loaded for.",
        ),
        sa.Column("target_id", sa.Integer, comment="The one target that it serves; NULL if it serves all."),
        sa.Column(
            "name",
            sa.String,
            nullable=False,
            comment="Entry and chain (5hok_A), or another name, such as a SCOP id.",
        ),
        sa.Column("pdb_code", sa.String, comment="The PDB entry, in lower case."),
        sa.Column("release_date", sa.Date, comment="Its release; failing that, a year after its deposition."),
        sa.Column("structure_id", sa.Integer, comment="Its coordinates; NULL if only figures were imported."),
        sa.Column("source_id", sa.Integer, nullable=False, comment="The file that it came from."),
        comment="A chain of known structure that predictors might have copied.",
    )
    op.create_table(
        "assessor_rank",
        sa.Column(
            "group_id",
            sa.Integer,
            sa.ForeignKey("predictor_group.group_id"),
            nullable=False,
            comment="The group.",
        ),
        sa.Column("rank", sa.Integer, nullable=False, comment="Its place, from 1."),
        comment="A group's place in the assessor's own ranking.",
    )
    op.create_table(
        "domain",
        sa.Column(
            "domain_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "target_id",
            sa.Integer,
            sa.ForeignKey("target.target_id"),
            nullable=False,
            comment="The target that the domain is part of.",
        ),
        sa.Column("domain_number", sa.Integer, nullable=False, comment="The n of Dn."),
        sa.Column(
            "category", sa.String, comment="FM, FM/TBM, TBM, TBM-HA, TBM-easy, MultiDom, not evaluated, ..."
        ),
        sa.UniqueConstraint("target_id", "domain_number"),
        comment="A domain as the assessors' list gives it.",
    )
    op.create_table(
        "model",
        sa.Column(
            "model_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "target_id", sa.Integer, sa.ForeignKey("target.target_id"), nullable=False, comment="The target."
        ),
        sa.Column(
            "group_id",
            sa.Integer,
            sa.ForeignKey("predictor_group.group_id"),
            nullable=False,
            comment="The group.",
        ),
        sa.Column(
            "model_number", sa.Integer, nullable=False, comment="The group's own order of preference, from 1."
        ),
        sa.Column(
            "is_unrefined",
            sa.Boolean,
            nullable=False,
            comment="Whether this is the version before refinement, named like _2u.",
        ),
        sa.Column(
            "predicts_new_fold",
            sa.Boolean,
            nullable=False,
            comment="Whether the answer is PARENT NONE: no known fold fits.",
        ),
        sa.Column("confidence", sa.Double, comment="The group's bet on this model, from 0 to 1."),
        sa.UniqueConstraint("target_id", "group_id", "model_number", "is_unrefined"),
        sa.CheckConstraint("confidence between 0 and 1"),
        comment="A group's n-th answer for a target, known from its file or from a score table.",
    )
    op.create_table(
        "native",
        sa.Column(
            "target_id", sa.Integer, sa.ForeignKey("target.target_id"), nullable=False, comment="The target."
        ),
        sa.Column("domain_number", sa.Integer, comment="The domain that the file is cut to; NULL if whole."),
        sa.Column("structure_id", sa.Integer, nullable=False, comment="The chain."),
        sa.Column("source_id", sa.Integer, nullable=False, comment="The file."),
        comment="A chain of a target's experimental structure. Of a file's chains, the mapped one is used.",
    )
    op.create_table(
        "reference_pair",
        sa.Column(
            "target_id", sa.Integer, sa.ForeignKey("target.target_id"), nullable=False, comment="The target."
        ),
        sa.Column(
            "template_name",
            sa.String,
            nullable=False,
            comment="The template, spelt as in the template table.",
        ),
        sa.Column("method", sa.String, nullable=False, comment="What made the alignment: VAST, DALI, ..."),
        sa.Column("position", sa.Integer, nullable=False, comment="The target position."),
        sa.Column("template_number", sa.Integer, nullable=False, comment="The template residue's number."),
        sa.Column(
            "template_insertion_code",
            sa.String,
            nullable=False,
            comment="The template residue's insertion code; empty if none.",
        ),
        sa.Column("source_id", sa.Integer, nullable=False, comment="The file."),
        comment="A residue pair of an imported structure alignment of a target and a template.",
    )
    op.create_table(
        "residue_trim",
        sa.Column(
            "target_id",
            sa.Integer,
            sa.ForeignKey("target.target_id"),
            nullable=False,
            comment="The trimmed target.",
        ),
        sa.Column("domain_number", sa.Integer, comment="The domain it was cut from; NULL means the nearest."),
        sa.Column("first_position", sa.Integer, nullable=False, comment="The range's first target position."),
        sa.Column(
            "last_position", sa.Integer, nullable=False, comment="The range's last target position, included."
        ),
        sa.Column(
            "reason", sa.String, nullable=False, comment="Why, in lower case: disorder, crystal contact, ..."
        ),
        sa.CheckConstraint("first_position <= last_position"),
        comment="A range that the assessors left out of evaluation.",
    )
    op.create_table(
        "unit",
        sa.Column(
            "unit_id",
            sa.Integer,
            primary_key=True,
            autoincrement=False,
            comment="Identifies the row within this database.",
        ),
        sa.Column(
            "target_id", sa.Integer, sa.ForeignKey("target.target_id"), nullable=False, comment="The target."
        ),
        sa.Column(
            "name",
            sa.String,
            nullable=False,
            comment="T0951-D1, T0951-D1-untrimmed, T0951-D1-ordered or T0951.",
        ),
        sa.Column(
            "kind",
            sa.String,
            nullable=False,
            comment="domain (ranges less trims), untrimmed (plus all trims, if that differs), ordered (plus "
            "all trims but those for disorder, if that differs from both) or chain (the whole "
            "target).",
        ),
        sa.Column("domain_number", sa.Integer, comment="The n of Dn; NULL for a whole chain."),
        sa.Column(
            "is_cut_for_disorder_only",
            sa.Boolean,
            nullable=False,
            comment="Whether the unit has every trim restored but those for disorder. One unit of each domain"
            " has.",
        ),
        sa.UniqueConstraint("target_id", "name"),
        sa.CheckConstraint("kind in ('domain', 'untrimmed', 'ordered', 'chain')"),
        comment="A set of a target's residues that models are scored on.",
    )
