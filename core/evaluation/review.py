"""Which labels are likely to be wrong. docs/evaluation.md gives the method, and the data that chose its constants."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import softmax

from ..belief.alignment import in_row_order
from ..belief.mass import Mass, as_labels
from ..classifiers.inputs import Labels
from ..classifiers.scaler import AutoScaler
from ..data.dataset import sample_rows
from ..interruption import checkpoint
from ..rich_labels.guard import summing_to_one
from ..rich_labels.metrics import Distances
from ..rich_labels.neighbours import Neighbours
from ..rich_labels.refined import sharpen
from .held_out import FOLDS, MOST_COPIES

SUSPECT = 0.3  # lists a vote of two against one, even without features
_IMAGINED_VOTES, _IMAGINED_SOUND, _IMAGINED_SLIPS = 2, 38, 2
_SECOND_HAND, _RIDGE, _MOST_FITTED = 0.2, 2, 5000


def least_sure(labels: Mass) -> np.ndarray:
    """The suspicion of each label without features: what it leaves to the classes other than its likeliest."""
    return 1 - labels.pignistic().max(axis=1)


def review_labels(X: ArrayLike, labels: Labels, *, progress: Callable[[float], object] | None = None) -> pd.DataFrame:
    """Rank the rows by how likely their label is wrong, from the label and its neighbours. This is our extension.

    Parameters
    ----------
    X : array-like of shape (N, P)
        The features, in any units. If they do not predict the labels, the least sure labels come first.
    labels : Mass batch, or N hard labels
        One label a row.
    progress : callable, optional
        Is called with the share of the work that is done.

    Returns
    -------
    DataFrame of N rows, in the index of X, worst first
        ``label`` is the label's likeliest class, and ``suspicion`` the estimated chance that it is wrong.
        ``suggested`` is the likeliest class once the neighbours are heard.
    """
    has_features = getattr(X, "shape", ())[1:] != (0,)
    points = np.asarray(AutoScaler().fit_transform(X, labels) if has_features else X)
    batch = as_labels(in_row_order(labels, X), len(points))
    chances = stated = batch.pignistic()
    if has_features:
        _, rows, copy_of = np.unique(np.hstack([points, stated]), axis=0, return_index=True, return_inverse=True)
        if len(points) > MOST_COPIES * len(rows):  # otherwise a row's copies must not vouch for it
            rows = copy_of = np.arange(len(points))
        support = _support(points[rows], stated[rows], progress or (lambda _: None))
        chances = _chances(stated[rows], support)[copy_of.ravel()]
    own, classes = stated.argmax(axis=1), pd.Index(batch.frame, tupleize_cols=False)
    suspicion = 1 - chances[np.arange(len(own)), own]
    columns = {"label": classes[own], "suggested": classes[chances.argmax(axis=1)], "suspicion": suspicion}
    table = pd.DataFrame(columns, X.index if isinstance(X, pd.DataFrame) else None)
    return table.sort_values("suspicion", ascending=False, kind="stable")


def _support(points: np.ndarray, stated: np.ndarray, progress: Callable[[float], object]) -> np.ndarray:
    """By kind of vote, row and class: the log of the class's share among the row's neighbours, over its share."""
    neighbours = Neighbours(points, Distances(points, "euclidean"))

    def votes(weights: np.ndarray) -> np.ndarray:
        return np.array([neighbours.votes(weights), _SECOND_HAND * neighbours.second_hand_votes(weights)]).clip(min=0)

    counts, n_classes = votes(stated), stated.shape[1]
    if stated.max(axis=1).min() < 1:
        refined = np.empty_like(counts)
        for fold in range(FOLDS):
            progress((fold + 1) / (FOLDS + 1))
            held = np.arange(len(points)) % FOLDS == fold
            refined[:, held] = votes(sharpen(np.where(held[:, None], 1 / n_classes, stated), neighbours))[:, held]
        counts = np.concatenate([counts, refined])
    progress(FOLDS / (FOLDS + 1))
    share = stated.mean(axis=0) + 1e-3 / n_classes
    return np.log((counts / share + _IMAGINED_VOTES) / (counts.sum(axis=2, keepdims=True) + _IMAGINED_VOTES))


def _chances(stated: np.ndarray, support: np.ndarray) -> np.ndarray:
    """Each row's classes by Bayes' rule. Rich labels stay as they are, unless the neighbours clearly predict them."""
    labels, rows = summing_to_one(stated**2), sample_rows(stated.argmax(axis=1), _MOST_FITTED)
    loss, offsets, trust, slips = _fit(labels[rows], support[:, rows])
    gain = _fit(labels[rows], support[:0, rows])[0] - loss
    if gain <= np.log(len(rows)) and stated.max(axis=1).min() < 1:
        return stated
    near = softmax(offsets + np.tensordot(trust, support, 1), axis=1)
    return summing_to_one(near * ((1 - slips) * labels + slips / labels.shape[1]))


def _fit(labels: np.ndarray, support: np.ndarray) -> tuple[float, np.ndarray, np.ndarray, float]:
    """The loss, each class's offset, the trust in each kind of vote, and the share of labels given at random."""
    m = labels.shape[1]
    log_share = np.log(labels.mean(axis=0) + 1e-3 / m)

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        checkpoint()
        weights, slips = parameters[:-1], parameters[-1]
        near = softmax(log_share + weights[:m] + np.tensordot(weights[m:], support, 1), axis=1)
        joint = near * ((1 - slips) * labels + slips / m)
        likelihood, excess = joint.sum(axis=1), near - summing_to_one(joint)
        penalty = _RIDGE * weights @ weights / 2 - _IMAGINED_SLIPS * np.log(slips) - _IMAGINED_SOUND * np.log1p(-slips)
        by_weights = np.append(excess.sum(axis=0), np.tensordot(support, excess, 2)) + _RIDGE * weights
        by_slips = ((1 - 1 / (m * likelihood)).sum() + _IMAGINED_SOUND) / (1 - slips) - _IMAGINED_SLIPS / slips
        return penalty - np.log(likelihood).sum(), np.append(by_weights, by_slips)

    bounds = [(None, None)] * m + [(0, None)] * len(support) + [(1e-3, 0.6)]
    start = np.concatenate([np.zeros(m), np.full(len(support), 0.3), [0.05]])
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return found.fun, log_share + found.x[:m], found.x[m:-1], found.x[-1]
