"""An evaluation as tables: by method, by row, and the labels to look at again."""

import numpy as np
import pandas as pd

from ..belief.frames import UNKNOWN, distinct_sets, set_name
from ..data.dataset import Dataset
from .cross_validation import METHODS, SCORES, Evaluation

_CONTRADICTED = 0.5  # above this conflict, the neighbours speak more against a label than for it


def summary(found: Evaluation) -> pd.DataFrame:
    """One row a method: each score's mean over the folds, then its standard deviation, as ``u65`` and ``u65_sd``."""
    by_method = found.scores.groupby("method", sort=False)
    table = by_method.mean().join(by_method.std().add_suffix("_sd"))
    return table[[column for score in SCORES for column in (score, f"{score}_sd")]]


def predictions(data: Dataset, found: Evaluation, items: list[str] | None = None) -> pd.DataFrame:
    """Each row's held-out answers. ``items`` names the rows. Rows and folds count from 1."""
    classes = np.array(found.classes, dtype=object)
    table = pd.DataFrame({"row": np.arange(len(data.X)) + 1, "fold": found.fold + 1})
    if items:
        table["item"] = items
    if data.y is not None:
        table["true class"] = data.y.to_numpy()
    for method in METHODS:
        table[f"{method}: class"] = classes[found.best[method]]
        distinct, which = distinct_sets(found.sets[method])
        written = np.array([set_name((*found.classes, UNKNOWN), members) for members in distinct], dtype=object)
        table[f"{method}: set"] = written[which]
    table["conflict with the label"] = found.conflict
    return table


def contradicted(found: Evaluation) -> np.ndarray:
    """The positions of the rows whose labels the features contradict, the worst first."""
    rows = np.argsort(-found.conflict, kind="stable")
    return rows[found.conflict[rows] > _CONTRADICTED]
