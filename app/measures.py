"""The measures as functions of numpy arrays.

C-alphas are (n, 3) arrays in angstroms. A model and its native are paired by row, with NaN where a residue is
absent; the functions that align structures take chains of any two lengths. lDDT takes (n, 14, 3) heavy atoms
in the order of `ATOM_NAMES`. A measure that is undefined for its input is None.
"""

from caspdb.schema.chains import ATOM_NAMES
from caspdb.scoring.alignment_accuracy import alignment_accuracy
from caspdb.scoring.contacts import contact_accuracy
from caspdb.scoring.gdt import THRESHOLDS, gdt
from caspdb.scoring.lddt import lddt, lddt_ca, lddt_reference
from caspdb.scoring.rigid import rmsd, superpose
from caspdb.scoring.structure_alignment import align_structures
from caspdb.scoring.template_match import match_template, naive_model
from caspdb.scoring.threading_accuracy import threading_accuracy
from caspdb.scoring.tm_score import tm_score

__all__ = [
    "ATOM_NAMES",
    "THRESHOLDS",
    "align_structures",
    "alignment_accuracy",
    "contact_accuracy",
    "gdt",
    "lddt",
    "lddt_ca",
    "lddt_reference",
    "match_template",
    "naive_model",
    "rmsd",
    "superpose",
    "threading_accuracy",
    "tm_score",
]
