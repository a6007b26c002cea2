"""Belief Lab's extension of MDRL: the features sharpen vague labels before Eq. 4 weighs them."""

import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.alignment import in_row_order
from ..belief.mass import Mass, as_labels
from ..belief.type_aliases import HardLabels
from ..interruption import checkpoint
from .guard import fitted_weights, safe_to_sharpen
from .mdrl import class_index, class_weights
from .metrics import Distances, Metric
from .neighbours import Neighbours
from .pairwise import as_points, weighted_means

_Weigh = Callable[[np.ndarray, Neighbours], np.ndarray | None]
_ROUNDS = 10
_LEFT_ALONE = "The labels were left as they were, because"
_TOO_LITTLE = "the features say too little about them"


def refine_labels(
    X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean", *, guarded: bool = False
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
    guarded : bool
        Refine only if the features say enough about the labels. If not, warn, and return the labels as they were.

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
    result, is_refined = refine_if_safe(X, labels, metric, guarded)
    if not is_refined:
        reason = "they are all hard" if _all_hard(result.pignistic()) else _TOO_LITTLE
        warnings.warn(f"{_LEFT_ALONE} {reason}.", stacklevel=2)
    return result


def refine_if_safe(
    X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean", guarded: bool = True
) -> tuple[Mass, bool]:
    """The labels of ``refine_labels``, and whether they were refined. It never warns."""
    points = as_points(X)
    batch = as_labels(in_row_order(labels, X), len(points))
    weights = refined_weights(points, batch, Distances(points, metric), _sharpen_if_safe if guarded else sharpen)
    if weights is None or (guarded and _all_hard(batch.pignistic())):
        return batch, False
    return Mass(batch.frame, [[label] for label in batch.frame], weights), True


def refined_mdrl(
    X: ArrayLike, labels: Mass | HardLabels, metric: Metric = "euclidean", *, guarded: bool = False
) -> pd.Series:
    """The mean distance within each class, from sharpened labels. This is Belief Lab's extension.

    It is Eq. 4 of Hoarau et al. (2024), in which a row weighs the mass that ``refine_labels`` gives
    the class. Hard labels give Eq. 3, and total ignorance gives the global mean.

    Parameters
    ----------
    X, labels, metric : array of shape (N, P), Mass batch or N hard labels, and str or function
        As for ``refine_labels``.
    guarded : bool
        Trust the neighbours only as far as they predict the labels. If they do not, warn, and give ``mdrl``.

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
    name = "guarded" if guarded else "refined"
    weights = refined_weights(points, batch, distances, WEIGHINGS[name])
    if weights is None:
        warnings.warn(f"{_LEFT_ALONE} {_TOO_LITTLE}. The result is plain MDRL.", stacklevel=2)
        weights = class_weights(batch)
    return pd.Series(weighted_means(distances, weights), index=class_index(batch), name=name)


def refined_weights(points: np.ndarray, labels: Mass, distances: Distances, weigh: _Weigh) -> np.ndarray | None:
    """How much each row weighs in each class, or None if ``weigh`` leaves the labels as they were."""
    stated = labels.pignistic()
    if _all_hard(stated):
        return (stated > 0).astype(float)
    return weigh(stated, Neighbours(points, distances))


def _sharpen_if_safe(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray | None:
    return sharpen(stated, neighbours) if safe_to_sharpen(stated, neighbours) else None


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


WEIGHINGS: dict[str, _Weigh] = {"refined": sharpen, "guarded": fitted_weights}  # for each of our forms of MDRL


def _all_hard(stated: np.ndarray) -> bool:
    return bool((np.count_nonzero(stated, axis=1) == 1).all())


def _summing_to_one(weights: np.ndarray) -> np.ndarray:
    return weights / np.einsum("nk->n", weights)[:, None]
