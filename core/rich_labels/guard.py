"""Whether the labels of a row's neighbours predict its own, judged without any true class.

``stated`` holds pignistic probabilities, with one row a sample and one column a class.
docs/refined.md says how simulated data chose the constants.
"""

from typing import NamedTuple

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
_SUREST = 0.1  # the share of the labels that set the shared doubt
_DOUBT_DROPPED = (0.5, 1)
_TINY = 1e-9


def safe_to_sharpen(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray | None:
    """The part of each label among which the neighbours may choose, or None if they say too little.

    Sure labels are mostly right, so they rate the neighbours. Agreement that is lost on the rest is the labels' fault.
    If none is lost, there is nothing to overrule, and each label keeps its most probable classes alone.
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
    if with_sure - error <= _LEAST_AGREEMENT:
        return None
    may_overrule = with_sure - error / 2 > _LEAST_LEAD + _SLOPE * with_all
    return stated if may_overrule else own


def favoured_nearby(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray:
    """The labels without the classes that neither a row nor a linked row favours. A row that would lose all keeps all.

    A label favours its most probable classes, unless all classes are as probable.
    """
    favours = _favourites(stated) > 1 / stated.shape[1] + _TINY
    kept = stated * (favours | (neighbours.votes(favours.astype(float)) > 0))
    return summing_to_one(np.where(kept.any(axis=1, keepdims=True), kept, stated))


def _favourites(scores: np.ndarray) -> np.ndarray:
    """Each row's best class. Tied classes share the row."""
    is_best = scores >= scores.max(axis=1, keepdims=True) - _TINY
    return is_best / is_best.sum(axis=1, keepdims=True)


def _kappa(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> float:
    """Cohen's kappa: 0 for the agreement of chance, and 1 for full agreement."""
    chance = (weights @ first) @ (weights @ second)
    return (weights @ (first * second).sum(axis=1) - chance) / (1 - chance + _TINY)


def fitted_weights(stated: np.ndarray, neighbours: Neighbours) -> np.ndarray | None:
    """Weights for Eq. 4 that trust the neighbours as far as they predict the labels, or None if they do not.

    A doubt that nearly all labels share, as after a discount, is no sign that any of them is wrong. Taken at its word,
    it lets weak neighbours invent a border. So only as much of it is kept as the neighbours bear out.
    """
    share = stated.mean(axis=0)
    votes = np.array([neighbours.votes(stated - share).T, neighbours.second_hand_votes(stated - share).T])
    votes /= np.maximum(votes.std(axis=(1, 2), keepdims=True), 1e-6)
    fits = [_fit(stated, votes)]
    if fits[0].log_likelihood - _fit(stated, votes[:0]).log_likelihood <= _LEAST_GAIN:
        return None
    if (doubt := _shared_doubt(stated)).any():
        fits += [_fit(summing_to_one(stated - part * doubt), votes) for part in _DOUBT_DROPPED]
    best = max(fit.log_likelihood for fit in fits)
    return next(fit.weights for fit in reversed(fits) if best - fit.log_likelihood <= _LEAST_GAIN)


def _shared_doubt(stated: np.ndarray) -> np.ndarray:
    """For each row, what it gives to every class, up to what even the surest labels do. A vacuous label has none."""
    least = stated.min(axis=1, keepdims=True)
    says_something = stated.max(axis=1, keepdims=True) > least + _TINY
    if not says_something.any():
        return np.zeros_like(least)
    return says_something * np.minimum(least, np.quantile(least[says_something], _SUREST))


class _Fit(NamedTuple):
    log_likelihood: float
    weights: np.ndarray


def _fit(stated: np.ndarray, votes: np.ndarray) -> _Fit:
    """A logistic model of the labels. ``votes`` has one table a kind of vote, with one row a class."""
    n, m = stated.shape
    share = np.maximum(stated.mean(axis=0), np.finfo(float).eps)
    labels = np.ascontiguousarray(stated.T)  # one row a class is faster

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

    bounds = [(None, None)] * m + [(0, None)] * len(votes)
    found = minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds)
    joint = predicted(found.x) * labels
    return _Fit(-n * found.fun, (joint / joint.sum(axis=0)).T ** 2)


def summing_to_one(weights: np.ndarray) -> np.ndarray:
    return weights / np.einsum("nk->n", weights)[:, None]
