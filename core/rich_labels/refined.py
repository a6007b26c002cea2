"""Belief Lab's extension of MDRL: the features sharpen vague labels before Eq. 4 weighs them."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.alignment import in_row_order
from ..belief.mass import Mass, as_labels
from ..belief.type_aliases import HardLabels
from ..interruption import checkpoint
from .mdrl import class_index
from .metrics import Distances, Metric
from .neighbours import Neighbours
from .pairwise import as_points, weighted_means

_ROUNDS = 10


def refine_labels(X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean") -> Mass:
    """Labels sharpened by those of the nearest rows. This is Belief Lab's extension.

    Each label's mass goes to the classes that it allows and its neighbours support. A class that
    a label rules out stays out, so a hard label never changes, even a wrong one. Nothing is random.

    Parameters
    ----------
    X : array of shape (N, P)
        The features. They are not scaled.
    labels : Mass batch, or N hard labels
        As for ``mdrl``.
    metric : str or function
        Any metric of ``scipy.spatial.distance``.

    Returns
    -------
    Mass batch of N rows
        All mass is on single classes. These are weights, and surer than calibrated probabilities.

    Examples
    --------
    >>> labels = Mass.from_dict({("a",): [1] * 12 + [0] * 13, ("b",): [0] * 12 + [1] * 12 + [0],
    ...                          ("a", "b"): [0] * 24 + [1]}, ["a", "b"])
    >>> X = [[x] for x in [*range(12), *range(100, 112), 5.5]]
    >>> refine_labels(X, labels)[24].pignistic().round(2).tolist()
    [1.0, 0.0]
    """
    points = as_points(X)
    batch = as_labels(in_row_order(labels, X), len(points))
    weights = refined_weights(points, batch, Distances(points, metric))
    return Mass(batch.frame, [[label] for label in batch.frame], weights)


def refined_mdrl(X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean") -> pd.Series:
    """The mean distance within each class, from sharpened labels. This is Belief Lab's extension.

    It is Eq. 4 of Hoarau et al. (2024), in which a row weighs the mass that ``refine_labels`` gives
    the class. Hard labels give Eq. 3, and total ignorance gives the global mean.

    Parameters
    ----------
    X : array of shape (N, P)
        The features. They are not scaled.
    labels : Mass batch, or N hard labels
        As for ``mdrl``.
    metric : str or function
        Any metric of ``scipy.spatial.distance``.

    Returns
    -------
    Series of shape (M,), by class
        NaN where fewer than two rows have any weight.

    Examples
    --------
    >>> refined_mdrl([[0], [1], [5], [8]], ["a", "a", "b", "b"]).to_dict()
    {'a': 1.0, 'b': 3.0}
    """
    points = as_points(X)
    batch = as_labels(in_row_order(labels, X), len(points))
    distances = Distances(points, metric)
    values = weighted_means(distances, refined_weights(points, batch, distances))
    return pd.Series(values, index=class_index(batch), name="refined")


def refined_weights(points: np.ndarray, labels: Mass, distances: Distances) -> np.ndarray:
    """How much each row weighs in each class, once its label is sharpened."""
    stated = labels.pignistic()
    if (np.count_nonzero(stated, axis=1) == 1).all():
        return (stated > 0).astype(float)
    return sharpen(stated, Neighbours(points, distances))


def sharpen(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray:
    """Weights from pignistic probabilities, both with one row a sample and one column a class.

    The class's share is one imagined neighbour. Dividing by it keeps a large class from swallowing a
    small one, and the squares keep many faint weights, far from a class, from adding up.
    """
    weights = stated
    for _ in range(_ROUNDS):
        checkpoint()
        share = np.maximum(weights.mean(axis=0), np.finfo(float).eps)
        support = neighbours.votes(weights) + share
        weights = _summing_to_one(stated * support**2 / share)
    return _summing_to_one(weights**2)


def _summing_to_one(weights: np.ndarray) -> np.ndarray:
    return weights / np.einsum("nk->n", weights)[:, None]
