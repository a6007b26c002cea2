"""Dissimilarities between mass functions. Each lies in [0, 1]."""

from typing import Any

import numpy as np

from .mass import Mass, difference, same_frame
from .set_pairs import disjoint, jaccard, pair_sums, spans
from .type_aliases import Floats

_CELLS_AT_ONCE = 2_000_000
_CANCELLATION = 1e-6  # a smaller difference of squared norms has lost too many digits


def jousselme(m1: Mass, m2: Mass) -> np.float64 | Floats:
    """The distance sqrt(½ (m1 − m2)ᵀ D (m1 − m2)) of Jousselme, Grenier and Bossé (2001).

    D(A, B) = |A ∩ B| / |A ∪ B|, and D(∅, ∅) = 1. A single mass is compared with every row of a batch.

    Parameters
    ----------
    m1, m2 : Mass
        Single masses or batches of N, on the same classes in any order.

    Returns
    -------
    float, or ndarray of shape (N,) if either is a batch
        The distance, in [0, 1].

    Examples
    --------
    >>> a, b = Mass.from_labels(["a", "b"])
    >>> float(jousselme(a, b))
    1.0
    """
    (m1, m2), rows = same_frame([m1, m2])
    if m2._rows is None:
        m1, m2 = m2, m1
    if m1._rows is None and rows is not None and rows * len(m1._members) > _CELLS_AT_ONCE:
        return _root(_squared_gaps_to_one(m1, m2))
    distance = _root(_squared_norm(*difference(m1, m2, rows)))
    return distance[0] if rows is None else distance


def _squared_gaps_to_one(single: Mass, batch: Mass) -> np.ndarray:
    """The squared norm of each difference, without a copy of the single mass for each row."""
    inner = pair_sums((single._members, single._values), (batch._members, batch._values), jaccard)
    gaps = _squared_norm(single._members, single._values) - 2 * inner + _squared_norm(batch._members, batch._values)
    close = np.flatnonzero(gaps < _CANCELLATION)
    for span in spans(len(close), _CELLS_AT_ONCE // len(single._members)):
        gaps[close[span]] = _squared_norm(*difference(single, batch[close[span]], len(close[span])))
    return gaps


def jousselme_to_classes(m: Mass) -> np.ndarray:
    """The Jousselme distance from each row of a batch to certainty in each class, in one pass."""
    norms = _squared_norm(m._members, m._values)
    inner = m._total(m._members / np.maximum(m._members.sum(axis=1, keepdims=True), 1))
    return _root(norms[:, None] - 2 * inner + 1)


def pignistic_distance(m1: Mass, m2: Mass) -> np.float64 | Floats:
    """The largest gap between the pignistic probabilities that two masses give to one set of classes."""
    (m1, m2), _ = same_frame([m1, m2])
    return np.abs(m1.pignistic() - m2.pignistic()).sum(axis=-1) / 2


def conflict(m1: Mass, m2: Mass) -> np.float64 | Floats:
    """The mass that the conjunctive rule puts on the empty set: how far two sources contradict each other."""
    (m1, m2), rows = same_frame([m1, m2])
    total = np.minimum(pair_sums((m1._members, m1._values), (m2._members, m2._values), disjoint), 1)
    return total[0] if rows is None else total


def _root(squared_norm: np.ndarray) -> np.ndarray:
    return np.sqrt(np.clip(squared_norm / 2, 0, 1))


def _squared_norm(members: np.ndarray, values: Any) -> np.ndarray:
    """vᵀ D v for each row v."""
    return pair_sums((members, values), (members, values), jaccard)
