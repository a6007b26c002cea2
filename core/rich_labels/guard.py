"""Whether the labels of a row's neighbours predict its own, judged without any true class.

``stated`` holds pignistic probabilities, with one row a sample and one column a class.
docs/refined.md says how simulated data chose the constants.
"""

from functools import partial

import numpy as np
from scipy.optimize import minimize

from ..interruption import checkpoint
from .neighbours import Neighbours

_LEAST_AGREEMENT = 0.35
_LEAST_LEAD = 0.17
_SLOPE = 0.8
_SECOND_HAND = 0.2  # the worth of a vote from two links away
_LEAST_GAIN = 2  # in log-likelihood, over all rows
_RIDGE = 2
_TINY = 1e-9


def safe_to_sharpen(stated: np.ndarray, neighbours: Neighbours) -> bool:
    """Whether the neighbours agree well with the sure labels, given how well they agree with all labels.

    Sure labels are mostly right, so they rate the neighbours. Agreement that is lost on the rest is the labels' fault.
    """
    near = neighbours.votes(stated)
    wide = near + _SECOND_HAND * neighbours.second_hand_votes(stated)
    sureness = np.maximum(stated.max(axis=1) - 1 / stated.shape[1], _TINY) ** 3
    own, root_share = _favourites(stated), np.sqrt(stated.mean(axis=0) + _TINY)

    def agreement(votes: np.ndarray, weights: np.ndarray) -> float:
        voted = _favourites(votes.clip(min=0) / root_share)
        return _kappa(own, voted, weights / weights.sum())

    with_sure, with_all = agreement(wide, sureness), agreement(near, np.ones(len(stated)))
    error = np.linalg.norm(sureness) / sureness.sum()  # 1 / √(effective rows), about a standard error
    beats_chance = with_sure - error > _LEAST_AGREEMENT
    return bool(beats_chance and with_sure - error / 2 > _LEAST_LEAD + _SLOPE * with_all)


def _favourites(scores: np.ndarray) -> np.ndarray:
    """Each row's best class. Tied classes share the row."""
    is_best = scores >= scores.max(axis=1, keepdims=True) - _TINY
    return is_best / is_best.sum(axis=1, keepdims=True)


def _kappa(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> float:
    """Cohen's kappa: 0 for the agreement of chance, and 1 for full agreement."""
    chance = (weights @ first) @ (weights @ second)
    return (weights @ (first * second).sum(axis=1) - chance) / (1 - chance + _TINY)


def fitted_weights(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray | None:
    """Weights for Eq. 4 that trust the neighbours as far as they predict the labels, or None if they do not."""
    n, m = stated.shape
    share = np.maximum(stated.mean(axis=0), np.finfo(float).eps)
    labels = np.ascontiguousarray(stated.T)  # one row a class is faster
    votes = np.array([neighbours.votes(stated - share).T, neighbours.second_hand_votes(stated - share).T])
    votes /= np.maximum(votes.std(axis=(1, 2), keepdims=True), 1e-6)

    def predicted(parameters: np.ndarray) -> np.ndarray:
        """The parameters are an offset for each class, then a slope for each kind of vote."""
        scores = (np.log(share) + parameters[:m])[:, None] + np.einsum("v,vkn->kn", parameters[m:], votes)
        odds = np.exp(np.maximum(scores - scores.max(axis=0), -500))  # no class falls to exactly 0
        return odds / odds.sum(axis=0)

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        checkpoint()
        prior = predicted(parameters)
        likelihood = (prior * labels).sum(axis=0)
        excess = prior - prior * labels / likelihood
        gradient = np.concatenate([excess.sum(axis=1), np.einsum("kn,vkn->v", excess, votes)])
        loss = _RIDGE * parameters @ parameters / 2 - np.log(likelihood).sum()
        return loss / n, (gradient + _RIDGE * parameters) / n

    fit = partial(minimize, loss_and_gradient, np.zeros(m + len(votes)), jac=True, method="L-BFGS-B")
    without_votes = fit(bounds=[(None, None)] * m + [(0, 0)] * len(votes))
    with_votes = fit(bounds=[(None, None)] * m + [(0, None)] * len(votes))
    if (without_votes.fun - with_votes.fun) * n <= _LEAST_GAIN:
        return None
    joint = predicted(with_votes.x) * labels
    return (joint / joint.sum(axis=0)).T ** 2
