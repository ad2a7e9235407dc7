"""Numbers as the two source papers print them."""

from sqlalchemy import Boolean, Double, Integer, String

from caspdb.schema.tables.base import column, table

printed_statistic = table(
    "printed_statistic",
    "A number quoted by Kryshtafovych, Fidelis and Moult 2009 or by Marchler-Bauer and Bryant 1999.",
    column("paper", String, "The paper: CASP8 or CASP3.", primary=True),
    column("statistic", String, "What is counted or measured.", primary=True),
    column("experiment", String, "The round that it describes, or all.", primary=True),
    column("subject", String, "The unit, class or count that it is about, or all.", primary=True),
    column("value", Double, "The printed value."),
    column("qualifier", String, "How the paper states it: exactly, about, over, ..."),
    column("location", String, "The figure, table or section."),
)

printed_standing = table(
    "printed_standing",
    "A row of Table 1 of Marchler-Bauer and Bryant 1999: a CASP3 group's formula-1 result by CSpc.",
    column("position", Integer, "The row's place in the printed table, from 1."),
    column("group_code", String, "The group's number.", primary=True),
    column("group_name", String, "The group's name, cut short as printed."),
    column("assessor_rank", Integer, "Its place in the assessor's own table (MR)."),
    column("superfamily_letters", String, "Its letters on targets of a known superfamily.", null=True),
    column("fold_letters", String, "Its letters on targets of a known fold.", null=True),
    column("new_fold_letters", String, "An N for each new fold that it answered None for.", null=True),
    column("fold_points", Integer, "Its fold points, as printed (C)."),
    column("accuracy_points", Integer, "Its accuracy points, as printed (Pt)."),
)

printed_target = table(
    "printed_target",
    "A row of Table 2 of Marchler-Bauer and Bryant 1999: a target, its neighbours and its best model.",
    column("experiment", String, "CASP2 or CASP3."),
    column("unit", String, "The target, named as printed.", primary=True),
    column("difficulty_class", String, "easy, medium or hard, as printed (D)."),
    column("has_motif", Boolean, "Whether the paper's text says that sequence motifs gave the fold away."),
    column("unit_length", Integer, "Residues in the chain or domain (Size)."),
    column("accurate_groups", Integer, "Groups with an accurate model (#Crct)."),
    column("neighbour_rmsd", Double, "Mean C-alpha RMSD of the structural neighbours, in angstroms (SCRms)."),
    column("coverage_pct", Double, "Mean percentage of the target that they superpose on (SCFrac)."),
    column("seq_id_pct", Double, "Mean percentage of identical residues in their alignments (SC%Id)."),
    column("longest_length", Integer, "The number of pairs in the longest alignment (BSCLen)."),
    column("longest_rmsd", Double, "That alignment's C-alpha RMSD, in angstroms (BSCRms)."),
    column("best_length", Integer, "Residues in the model with the best CSpc (BMLen)."),
    column("best_rmsd", Double, "That model's C-alpha RMSD, in angstroms (BMRms)."),
    column("best_cspc", Double, "That model's contact specificity, in percent (BMCSpc)."),
)
