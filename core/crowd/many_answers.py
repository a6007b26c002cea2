"""Hundreds of simple masses on a few classes, combined at many discounts at once.

A simple mass has a weight on one focal set, and the rest on the whole frame. That gives the rules shortcuts which
``combine`` cannot take. A table here has one row a discount and one column a subset of the frame.
"""

import numpy as np
from scipy.special import logsumexp

from ..belief.combination import combine
from ..belief.frames import distinct_sets
from ..belief.mass import Mass, assemble, blend
from ..belief.powerset import columns_of, numbered_sets
from ..belief.type_aliases import Floats

_EMPTY, _WHOLE = 0, -1  # their columns in a table
_ROUNDING = 1e-11  # a difference this small, beside its terms, is zero
_STEP = 0.25  # between the nodes of PCR6's integral
_LEAST_SUM = 1e-8  # a clash whose masses add up to less has a product below 1e-16


class Crowd:
    """Simple masses on the classes 0, 1, …, as independent sources that share each discount in turn.

    ``conflict`` holds one number a discount. ``log_agreement`` is the natural logarithm of 1 − conflict. It keeps
    its digits where the conflict rounds to 1, and is −∞ only if the conflict is total.
    """

    def __init__(self, sets: np.ndarray, certainties: np.ndarray, discounts: np.ndarray) -> None:
        """``sets`` has one row of booleans an answer."""
        self._frame = tuple(range(sets.shape[1]))
        self._subsets = numbered_sets(np.arange(2 ** len(self._frame)), len(self._frame))[:, ::-1]
        is_vacuous = sets.all(axis=1) | (certainties == 0)
        self._focal_sets = sets | is_vacuous[:, None]
        self._weights = np.outer(1 - discounts, certainties * ~is_vacuous)
        self._logs = _log_conjunction(self._focal_sets, self._weights)
        self.conflict: Floats = np.exp(np.minimum(self._logs[:, _EMPTY], 0))
        self.log_agreement: Floats = np.minimum(logsumexp(self._logs[:, 1:], axis=1), 0)

    def combined(self, rule: str) -> list[Mass | None]:
        """What ``combine`` defines, for each discount.

        None stands where total conflict leaves Dempster's rule 0/0, or where the cautious rule meets a dogmatic answer.
        """
        match rule:
            case "conjunctive":
                table = np.exp(self._logs)
            case "dempster":
                table, defined = np.zeros_like(self._logs), np.isfinite(self.log_agreement)
                table[defined, 1:] = np.exp(self._logs[defined, 1:] - self.log_agreement[defined, None])
            case "dubois_prade" if not self._focal_sets.all(axis=0).any():
                # A union with the whole frame is the whole frame, so only the product of all weights goes elsewhere.
                union = self._focal_sets.any(axis=0, keepdims=True)
                table = self._sharing_conflict(union, self._weights.prod(axis=1, keepdims=True))
            case "yager" | "dubois_prade":
                table = self._sharing_conflict(self._focal_sets[:0], self._weights[:, :0])
            case "pcr6":
                returned = _returned_by_pcr6(self._focal_sets, self._weights, self._subsets)
                table = self._sharing_conflict(self._focal_sets, returned)
            case "cautious":
                table = self._cautious()
            case _:
                return list(combine(map(self._source, self._focal_sets, self._weights.T), rule))
        return [self._as_mass(row) if row.any() else None for row in table]

    def _source(self, members: np.ndarray, weights: Floats) -> Mass:
        return blend(assemble(self._frame, members[None], np.ones((1, 1)), None), weights, self._frame, 1 - weights)

    def _as_mass(self, row: Floats) -> Mass:
        return assemble(self._frame, self._subsets[row > 0], row[None, row > 0] / row.sum(), None)

    def _cautious(self) -> Floats:
        # Of the answers that name one set, only the surest counts.
        sets, group = distinct_sets(self._focal_sets)
        surest = np.column_stack([self._weights[:, group == k].max(axis=1) for k in range(len(sets))])
        table = np.exp(_log_conjunction(sets, surest))
        table[(surest == 1).any(axis=1)] = 0
        return table

    def _sharing_conflict(self, sets: np.ndarray, shares: Floats) -> Floats:
        """The conjunctive table, with these shares of the conflict on these sets and the rest on the whole frame."""
        table = np.exp(self._logs)
        np.add.at(table.T, columns_of(sets[:, ::-1]), shares.T)
        rest = self.conflict - shares.sum(axis=1)
        table[:, _WHOLE] += np.where(rest > _ROUNDING * self.conflict, rest, 0)
        table[:, _EMPTY] = 0
        return table


def _log_conjunction(focal_sets: np.ndarray, weights: Floats) -> Floats:
    """The logarithms of the conjunctive rule's table, in which no product underflows."""
    n_discounts, n_classes = len(weights), focal_sets.shape[1]
    logs = np.full((2,) * n_classes + (n_discounts,), -np.inf)  # one axis a class: out of the set, or in it
    logs[(1,) * n_classes] = 0
    sets, group = distinct_sets(focal_sets)
    for k, members in enumerate(sets):
        with np.errstate(divide="ignore"):  # the sources that name one set act as one source
            log_rest = np.log1p(-weights[:, group == k]).sum(axis=1)
            log_weight = np.log(-np.expm1(log_rest))
        narrowed = logs
        for axis in np.flatnonzero(~members)[::-1]:
            narrowed = np.logaddexp(narrowed.take(0, axis), narrowed.take(1, axis))
        within = tuple(slice(None) if inside else 0 for inside in members)
        logs = logs + log_rest
        logs[within] = np.logaddexp(logs[within], narrowed + log_weight)
    return logs.reshape(-1, n_discounts).T


def _returned_by_pcr6(focal_sets: np.ndarray, weights: Floats, subsets: np.ndarray) -> Floats:
    """How much of the conflict goes back to each source's set, at each discount.

    PCR6 divides each product by S, the sum of its masses. As 1/S = ∫ exp(−tS) dt, the sum over all products is an
    integral over t of a conjunction in which each mass m is tilted to m exp(−tm).
    """
    sets, group = distinct_sets(focal_sets)
    excludes = ~sets @ subsets.T  # whether a set lacks some class of a subset
    signs = ~excludes * (-1.0) ** subsets.sum(axis=1)
    in_group = np.eye(len(sets))[group]
    returned = np.zeros_like(weights)
    for row, weight in enumerate(weights):
        rest = 1 - weight
        least_sum = np.where(weight * rest > 0, np.minimum(weight, rest), 1).sum()
        t, widths = _nodes(max(least_sum, _LEAST_SUM), len(weight))
        with np.errstate(divide="ignore"):
            log_weights = np.log(weight) - np.outer(t, weight)
            log_rests = np.log(rest) - np.outer(t, rest)
        log_totals = np.logaddexp(log_weights, log_rests)
        log_silent = np.maximum(log_rests - log_totals, np.log(np.finfo(float).tiny))
        commonalities = np.exp(log_silent @ in_group @ excludes)
        clashes = commonalities @ signs.T  # by inclusion and exclusion, the share that leaves no class of each set
        clashes[clashes < _ROUNDING] = 0
        products = np.exp(log_totals.sum(axis=1, keepdims=True) + log_weights - log_totals)
        returned[row] = weight * (widths @ (products * clashes[:, group]))
    return returned


def _nodes(least: float, most: float) -> tuple[Floats, Floats]:
    """Nodes t and widths that integrate exp(−tS) over t > 0 to 12 digits, for any S between the two bounds."""
    u = np.arange(-3.75, np.log(40 * most / least) + _STEP, _STEP)
    t = np.exp(u - np.exp(-u)) / most  # Takahasi and Mori's double exponential substitution
    return t, _STEP * t * (1 + np.exp(-u))
