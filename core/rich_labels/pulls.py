"""Which pairs pull MDRL: those inside a class, against those that reach out of it."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .metrics import Distances, Metric
from .pairwise import pair_weight, ratio, weighted_sums


def pulls(X: ArrayLike, weights: np.ndarray, members: np.ndarray, metric: Metric = "euclidean") -> pd.DataFrame:
    """Eq. 4 split in two, with one row for each column of ``weights``.

    A pair is inside if both its rows are ``members``, and reaches out otherwise. Each kind has a share of all the
    pairs' weight, and a weighted mean distance that is NaN without any weight. MDRL is the sum of share × distance.
    """
    own, other = weights * members[:, None], weights * ~members[:, None]
    sums = weighted_sums(Distances(X, metric), np.hstack([own, other]))
    to_own, to_other = np.hsplit(sums, 2)
    inside = pair_weight(own)
    reaching = 2 * own.sum(axis=0) * other.sum(axis=0) + pair_weight(other)
    return pd.DataFrame(
        {
            "inside share": ratio(inside, inside + reaching),
            "inside distance": ratio((own * to_own).sum(axis=0), inside),
            "reaching share": ratio(reaching, inside + reaching),
            "reaching distance": ratio((other * (2 * to_own + to_other)).sum(axis=0), reaching),
        }
    )
