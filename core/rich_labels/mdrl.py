"""Eq. 2, 3 and 4 of Hoarau et al. (2024)."""

from collections.abc import Callable, Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.alignment import in_row_order
from ..belief.checks import as_numbers
from ..belief.distances import conflict, jousselme, jousselme_to_classes, pignistic_distance
from ..belief.mass import Mass, as_labels
from ..belief.type_aliases import HardLabels
from ..errors import InputError
from ..interruption import checkpoint
from .metrics import Distances, Metric
from .pairwise import weighted_means

Dissimilarity = Callable[[Mass, Mass], ArrayLike]
DISSIMILARITIES: dict[str, Dissimilarity] = {
    "jousselme": jousselme,
    "pignistic": pignistic_distance,
    "conflict": conflict,
}

_ROUNDING = 1e-9


def mdrl(
    X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean", dissimilarity: Dissimilarity = jousselme
) -> pd.Series:
    """The mean distance between members of each class, for rich labels (Hoarau et al. 2024, Eq. 4).

    With hard labels this is the ordinary mean distance within each class (Eq. 3).

    Parameters
    ----------
    X : array of shape (N, P)
        The features. They are not scaled.
    labels : Mass batch, or N hard labels
        A Series that has the index of X in another order is matched by index. That is refused as
        ambiguous if either index is 0, 1, 2, …, which ``reset_index`` also leaves.
    metric : str or function
        Any metric of ``scipy.spatial.distance``.
    dissimilarity : function
        ``dissimilarity(certain, labels)`` compares the mass that is certain of a class with the
        batch, and gives one number in [0, 1] a row. A row weighs 1 minus that number.

    Returns
    -------
    Series of shape (M,), by class
        NaN where fewer than two rows have any weight, since Eq. 4 is then 0/0.

    Examples
    --------
    >>> mdrl([[0], [1], [5], [8]], ["a", "a", "b", "b"]).to_dict()
    {'a': 1.0, 'b': 3.0}
    """
    distances, batch = labelled(X, labels, metric)
    values = weighted_means(distances, class_weights(batch, dissimilarity))
    return pd.Series(values, index=class_index(batch), name="mdrl")


def mean_distance(X: ArrayLike, metric: Metric = "euclidean") -> float:
    """The mean distance between all rows, whatever their class (Eq. 2).

    Parameters
    ----------
    X : array-like of shape (N, P)
        The features. They are not scaled.
    metric : str or function
        Any metric of ``scipy.spatial.distance``.

    Returns
    -------
    float
        NaN for fewer than two rows.

    Examples
    --------
    >>> mean_distance([[0], [1], [3]])
    2.0
    """
    distances = Distances(X, metric)
    return float(weighted_means(distances, np.ones((len(distances), 1)))[0])


def labelled(X: ArrayLike, labels: Mass | HardLabels, metric: Metric) -> tuple[Distances, Mass]:
    """The distances between the rows of X, and their labels as a batch in the same order."""
    distances = Distances(X, metric)
    return distances, as_labels(in_row_order(labels, X), len(distances))


def class_index(labels: Mass) -> pd.Index:
    return pd.Index(labels.frame, name="class", tupleize_cols=False)


def class_weights(labels: Mass, dissimilarity: Dissimilarity = jousselme) -> np.ndarray:
    """How much each row weighs in each class: the factors 1 − d_J of Eq. 4."""
    if dissimilarity is jousselme:
        return _weights(jousselme_to_classes(labels))
    return np.column_stack([weights_for(labels, label, dissimilarity) for label in labels.frame])


def weights_for(labels: Mass, target: Hashable, dissimilarity: Dissimilarity = jousselme) -> np.ndarray:
    """How much each row weighs in one class."""
    if not callable(dissimilarity):
        raise InputError(f"The dissimilarity must be a function of two masses, not {dissimilarity!r}.")
    checkpoint()
    gaps = as_numbers(dissimilarity(Mass(labels.frame, [[target]], [1.0]), labels), "The dissimilarity")
    if gaps.shape != (len(labels),):
        raise InputError(f"The dissimilarity must give one number a row, not the shape {gaps.shape}.")
    if ((gaps < -_ROUNDING) | (gaps > 1 + _ROUNDING)).any():
        raise InputError(f"The dissimilarity must lie in [0, 1], but it spans {gaps.min():g} to {gaps.max():g}.")
    return _weights(gaps)


def _weights(gaps: np.ndarray) -> np.ndarray:
    return np.where(gaps > 1 - _ROUNDING, 0, 1 - gaps)
