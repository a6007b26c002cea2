"""Which labels are likely to be wrong. docs/evaluation.md gives the method, and the data that chose its constants."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit, softmax

from ..belief.alignment import in_row_order
from ..belief.mass import Mass, as_labels
from ..classifiers.inputs import Labels
from ..classifiers.scaler import AutoScaler
from ..data.dataset import sample_rows
from ..data.scaling import near_one
from ..interruption import checkpoint
from ..rich_labels.guard import summing_to_one
from ..rich_labels.metrics import Distances
from ..rich_labels.neighbours import Neighbours
from ..rich_labels.refined import sharpen
from .folds import FOLDS, MOST_COPIES

SUSPECT = 0.3  # lists a vote of two against one, even without features
_IMAGINED_VOTES, _IMAGINED_ROWS, _SECOND_HAND, _TINY = 2, 20, 0.2, 1e-9
_SLIPS, _SURE, _FIRM, _EVEN_GAIN, _MOST_FITTED = (0.07, 0.6), 0.75, 0.9, 4, 5000


def least_sure(labels: Mass) -> np.ndarray:
    """The suspicion of each label without features: what it leaves to the classes other than its likeliest."""
    return 1 - labels.pignistic().max(axis=1)


def review_labels(X: ArrayLike, labels: Labels) -> pd.DataFrame:
    """Rank the rows by how likely their label is wrong, from the label and its neighbours. This is our extension.

    Parameters
    ----------
    X : array-like of shape (N, P)
        The features, in any units. If they do not predict the labels, the least sure labels come first.
    labels : Mass batch, or N hard labels
        One label a row.

    Returns
    -------
    DataFrame of N rows, in the index of X, worst first
        ``label`` is the label's likeliest class, and ``suspicion`` the estimated chance that it is wrong.
        ``suggested`` is the likeliest class once the neighbours are heard.

    Examples
    --------
    >>> review_labels([[x] for x in range(40)], list("aaab" + "a" * 16 + "b" * 20)).suggested.head(1).to_dict()
    {3: 'a'}
    """
    has_features = getattr(X, "shape", ())[1:] != (0,)
    points = np.asarray(AutoScaler().fit_transform(X, labels) if has_features else X)
    batch = as_labels(in_row_order(labels, X), len(points))
    chances = stated = batch.pignistic()
    if has_features:
        _, rows, copy_of = np.unique(np.hstack([points, stated]), axis=0, return_index=True, return_inverse=True)
        if len(points) > MOST_COPIES * len(rows):  # otherwise a row's copies must not vouch for it
            rows = copy_of = np.arange(len(points))
        support = _support(points[rows], stated[rows])
        chances = _chances(stated[rows], support)[copy_of.ravel()]
    own, classes = stated.argmax(axis=1), pd.Index(batch.frame, tupleize_cols=False)
    suspicion = 1 - chances[np.arange(len(own)), own]
    columns = {"label": classes[own], "suggested": classes[chances.argmax(axis=1)], "suspicion": suspicion}
    table = pd.DataFrame(columns, X.index if isinstance(X, pd.DataFrame) else None)
    return table.sort_values("suspicion", ascending=False, kind="stable")


def _support(points: np.ndarray, stated: np.ndarray) -> np.ndarray:
    """By kind of vote, row and class: how much the other rows favour that class there."""
    near, m = Neighbours(Distances(points)), stated.shape[1]
    counts = [near.duplicates_votes(stated), near.votes(stated), _SECOND_HAND * near.second_hand_votes(stated)]
    if stated.max(axis=1).min() < 1:
        counts += [np.empty_like(stated), np.empty_like(stated)]
        for fold in range(FOLDS):
            held = np.arange(len(points)) % FOLDS == fold
            refined = sharpen(np.where(held[:, None], 1 / m, stated), near)
            counts[-2][held] = near.votes(refined)[held]
            counts[-1][held] = _SECOND_HAND * near.second_hand_votes(refined)[held]
    votes, share = np.array(counts), stated.mean(axis=0) + 1e-3 / m
    lifts = (votes / share + _IMAGINED_VOTES) / (votes.sum(axis=2, keepdims=True) + _IMAGINED_VOTES)
    return np.concatenate([np.log(lifts), [_trend(points, stated - stated.mean(axis=0))]])


def _trend(points: np.ndarray, centred: np.ndarray) -> np.ndarray:
    """Each row's label as a ridge regression on the other rows predicts it, in standard deviations."""
    axes, lengths, _ = np.linalg.svd(near_one(points - points.mean(axis=0))[0], full_matrices=False)
    axes *= lengths / np.sqrt(lengths**2 + np.mean(lengths**2) + _TINY)
    leverage = np.square(axes).sum(axis=1, keepdims=True)
    predicted = (axes @ (axes.T @ centred) - leverage * centred) / (1 - leverage)
    return predicted / (predicted.std() + _TINY)


def _chances(stated: np.ndarray, support: np.ndarray) -> np.ndarray:
    """Each row's classes: the mean of Bayes' rule and the label alone, weighed by how well each explains the labels."""
    labels, rows, m = summing_to_one(stated**2), sample_rows(stated.argmax(axis=1), _MOST_FITTED), stated.shape[1]
    loss, offsets, trust, slips = _fit(labels[rows], support[:, rows])
    heard = expit(_fit(labels[rows], support[:0, rows])[0] - loss - _EVEN_GAIN)
    near = softmax(offsets + np.tensordot(trust, support, 1), axis=1)
    confusions = (1 - slips) * np.eye(m) + slips / m
    if (labels.max(axis=1) > _FIRM).mean() > _FIRM:  # they state little doubt, so the surest places show how they err
        best, top = near.argmax(axis=1), near.max(axis=1)
        is_sure = (pd.Series(top).groupby(best).rank(pct=True).to_numpy() > _SURE) & (top > _SURE)
        confusions = summing_to_one(np.eye(m)[best[is_sure]].T @ labels[is_sure] + _IMAGINED_ROWS * confusions)
    return heard * summing_to_one(near * (labels @ confusions.T)) + (1 - heard) * stated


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
        by_weights = np.append(excess.sum(axis=0), np.tensordot(support, excess, 2)) + 2 * weights
        by_slips = ((1 - 1 / (m * likelihood)).sum() + _IMAGINED_ROWS) / (1 - slips)
        loss = weights @ weights - np.log(likelihood).sum() - _IMAGINED_ROWS * np.log1p(-slips)
        return loss, np.append(by_weights, by_slips)

    bounds = [(None, None)] * m + [(0, None)] * len(support) + [_SLIPS]
    found = minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds)
    return found.fun, log_share + found.x[:m], found.x[m:-1], found.x[-1]
