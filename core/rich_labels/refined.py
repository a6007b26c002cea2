"""Belief Lab's extension of MDRL: the features sharpen vague labels before Eq. 4 weighs them."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.mass import Mass
from ..belief.type_aliases import HardLabels
from ..interruption import checkpoint
from .guard import favoured_nearby, fitted_weights, safe_to_sharpen, summing_to_one
from .mdrl import class_index, class_weights, labelled
from .metrics import Distances, Metric
from .neighbours import Neighbours
from .pairwise import weighted_means

_ROUNDS = 10
_LEAST_DIVISOR = 0.5  # of an even share, in the first round; with more, many small classes would vanish
_LEFT_ALONE = "The labels were left as they were: the features say too little about them, or they are all the same."


def refine_labels(
    X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean", *, guarded: bool = True
) -> Mass:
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
    guarded : bool, default True
        Let the neighbours overrule a label's most probable class only where that is safe. If they say too little,
        warn, and return the labels as they were. Hard labels come back without a warning.

    Returns
    -------
    Mass batch of N rows
        Once refined, all mass is on single classes. These are weights, and surer than calibrated probabilities.

    Examples
    --------
    >>> labels = Mass.from_dict({("a",): [1] * 12 + [0] * 13, ("b",): [0] * 12 + [1] * 12 + [0],
    ...                          ("a", "b"): [0] * 24 + [1]}, ["a", "b"])
    >>> X = [[x] for x in [*range(12), *range(100, 112), 5.5]]
    >>> refine_labels(X, labels)[24].pignistic().round(2).tolist()
    [1.0, 0.0]
    """
    distances, batch = labelled(X, labels, metric)
    refined = _refined(distances, batch, guarded)
    if refined is None:
        warnings.warn(_LEFT_ALONE, stacklevel=2)
    return refined or batch


def refine_if_safe(X: ArrayLike, labels: Mass | HardLabels) -> tuple[Mass, bool]:
    """The labels of ``refine_labels``, and whether they were refined. It never warns."""
    distances, batch = labelled(X, labels, "euclidean")
    refined = _refined(distances, batch, guarded=True) or batch
    return refined, refined is not batch


def _refined(distances: Distances, labels: Mass, guarded: bool) -> Mass | None:
    """None if the guard leaves the labels as they were. Hard labels come back themselves."""
    stated = labels.pignistic()
    if _all_hard(stated):
        return labels
    neighbours = Neighbours(distances)
    allowed = safe_to_sharpen(stated, neighbours) if guarded else stated
    return None if allowed is None else Mass(labels.frame, [[k] for k in labels.frame], sharpen(allowed, neighbours))


def refined_mdrl(
    X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean", *, guarded: bool = True
) -> pd.Series:
    """The mean distance within each class, from sharpened labels. This is Belief Lab's extension.

    It is Eq. 4 of Hoarau et al. (2024), in which a row weighs in a class as far as its label and its
    neighbours support it. Hard labels give Eq. 3, and total ignorance gives the global mean.

    Parameters
    ----------
    X, labels, metric : array of shape (N, P), Mass batch or N hard labels, and str or function
        As for ``refine_labels``.
    guarded : bool, default True
        Trust the neighbours only as far as they predict the labels. If they do not, warn, and give ``mdrl``.
        With False, the weights are those of ``refine_labels(guarded=False)``.

    Returns
    -------
    Series of shape (M,), by class
        NaN where fewer than two rows have any weight.

    Examples
    --------
    >>> refined_mdrl([[0], [1], [5], [8]], ["a", "a", "b", "b"]).to_dict()
    {'a': 1.0, 'b': 3.0}
    """
    distances, batch = labelled(X, labels, metric)
    weights = refined_weights(distances, batch, guarded)
    if weights is None:
        warnings.warn(f"{_LEFT_ALONE} The result is plain MDRL.", stacklevel=2)
        weights = class_weights(batch)
    return pd.Series(weighted_means(distances, weights), index=class_index(batch), name="refined")


def refined_weights(distances: Distances, labels: Mass, guarded: bool = True) -> np.ndarray | None:
    """How much each row weighs in each class, or None if the guard leaves the labels as they were."""
    stated = labels.pignistic()
    if _all_hard(stated):
        return (stated > 0).astype(float)
    weigh = fitted_weights if guarded else sharpen
    return weigh(stated, Neighbours(distances))


def sharpen(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray:
    """Weights from pignistic probabilities, both with one row a sample and one column a class.

    The class's share is one imagined neighbour. Dividing by it keeps a large class from swallowing a small one. A
    class that starts rare is divided by more, or it would grow from faint weights on any border between two others.
    The squares keep many faint weights, far from a class, from adding up.
    """
    weights = stated = favoured_nearby(stated, neighbours)
    handicap = np.maximum(1, _LEAST_DIVISOR / stated.shape[1] / _shares(stated))
    for _ in range(_ROUNDS):
        checkpoint()
        share = _shares(weights)
        support = neighbours.votes(weights) + share
        weights = summing_to_one(stated * support**2 / (share * handicap))
    return summing_to_one(weights**2)


def _shares(weights: np.ndarray) -> np.ndarray:
    return np.maximum(weights.mean(axis=0), np.finfo(float).eps)


def _all_hard(stated: np.ndarray) -> bool:
    return bool((np.count_nonzero(stated, axis=1) == 1).all())
