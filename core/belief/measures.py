"""How imprecise masses are."""

import numpy as np
import pandas as pd

from .mass import Mass


def imprecision(labels: Mass) -> pd.Series:
    """A summary of a batch.

    ``hard``, ``ignorant`` and ``partial`` are the shares of rows that are certain of one class, that
    say nothing, and that lie between. ``set_mass`` is the mean mass on sets of several classes.
    ``nonspecificity`` is the mean of Σ m(A) log |A| (Dubois and Prade 1985), over its largest value.
    """
    sizes, m = labels._members.sum(axis=1), len(labels.frame)
    hard = labels.intervals()[0].max(axis=1) > 1 - 1e-9
    ignorant = ~hard & (labels._total(sizes == m) > 1 - 1e-9)
    return pd.Series(
        {
            "hard": hard.mean(),
            "partial": (~hard & ~ignorant).mean(),
            "ignorant": ignorant.mean(),
            "set_mass": labels._total(sizes > 1).mean(),
            "nonspecificity": labels.nonspecificity().mean() / np.log2(max(m, 2)),
        }
    )
