"""The alignment behind a model submitted as coordinates (Marchler-Bauer and Bryant 1999)."""

import numpy as np

from caspdb.schema.chains import Coordinates
from caspdb.scoring.matching import Rows
from caspdb.scoring.structure_alignment import align_structures

LEAST_MATCHED_PCT = 60
GREATEST_RESIDUAL = 2.5


def rebuild_alignment(model_ca: Coordinates, parent_ca: Coordinates) -> Rows | None:
    """The parent's row for each of the model's rows, or -1; None if the model does not follow its parent.

    The arrays are (n, 3) and (m, 3) C-alphas, NaN where absent. The paper asks that 60% of the model's
    residues be assigned unambiguously, at an RMSD of at most 2.5 A. Here every pair is held to that
    distance, because a limit on the RMSD alone lets a small model match an unrelated fold.
    """
    alignment = align_structures(parent_ca, model_ca, GREATEST_RESIDUAL)
    if alignment is None:
        return None
    matched = np.count_nonzero(alignment.partners >= 0)
    modelled = np.count_nonzero(~np.isnan(model_ca[:, 0]))
    return alignment.partners if 100 * matched >= LEAST_MATCHED_PCT * modelled else None
