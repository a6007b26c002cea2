"""Which labels are likely to be wrong."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.alignment import in_row_order
from ..belief.mass import Mass, as_labels
from ..classifiers.cautious import CautiousClassifier
from ..classifiers.inputs import Labels
from ..data.dataset import Dataset
from .held_out import held_out

SUSPECT = 0.3


def least_sure(labels: Mass) -> np.ndarray:
    """The suspicion of each label without features: what it leaves to the classes other than its likeliest."""
    return 1 - labels.pignistic().max(axis=1)


def review_labels(X: ArrayLike, labels: Labels, *, progress: Callable[[float], object] | None = None) -> pd.DataFrame:
    """The rows, with the label that is most likely to be wrong first."""
    table = pd.DataFrame(X)
    batch = as_labels(in_row_order(labels, X), len(table))
    stated = batch.pignistic()
    near = np.empty_like(stated)
    held = held_out(Dataset(table, batch), CautiousClassifier(n_neighbors=15), progress=progress)
    for part in held.parts():
        near[part.rows] = part.assessment.pignistic()[:, [held.classes.index(c) for c in batch.frame]]
    chances = (stated + 0.05 / stated.shape[1]) * near
    chances /= chances.sum(axis=1, keepdims=True)
    own, classes = stated.argmax(axis=1), pd.Index(batch.frame, tupleize_cols=False)
    suspicion = 1 - chances[np.arange(len(own)), own]
    columns = {"label": classes[own], "suggested": classes[chances.argmax(axis=1)], "suspicion": suspicion}
    return pd.DataFrame(columns, table.index).sort_values("suspicion", ascending=False, kind="stable")
