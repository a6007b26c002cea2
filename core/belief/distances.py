"""Dissimilarities between mass functions. Each lies in [0, 1]."""

from typing import Any

import numpy as np
from scipy import sparse

from .frames import distinct_sets
from .mass import Mass, dense, same_frame, selector

_BLOCK = 256


def jousselme(m1: Mass, m2: Mass) -> Any:
    """The distance sqrt(½ (m1 − m2)ᵀ D (m1 − m2)) of Jousselme, Grenier and Bossé (2001).

    D(A, B) = |A ∩ B| / |A ∪ B|, and D(∅, ∅) = 1. A single mass is compared with every row of a batch.
    """
    (m1, m2), rows = same_frame([m1, m2])
    members, target = distinct_sets(np.vstack([m1._members, m2._members]))
    both_dense = not (sparse.issparse(m1._values) or sparse.issparse(m2._values))
    aligned = []
    for m, columns in zip((m1, m2), np.split(target, [len(m1._members)]), strict=True):
        values = m._values if both_dense else sparse.csr_array(m._values)
        values = values @ selector(columns, len(members))
        aligned.append(values[np.zeros(rows, dtype=int)] if m._rows is None and rows is not None else values)
    distance = _root(_squared_norm(members, aligned[0] - aligned[1]))
    return distance[0] if rows is None else distance


def jousselme_to_classes(m: Mass) -> np.ndarray:
    """The Jousselme distance from each row of a batch to certainty in each class, in one pass."""
    inner = m._total(m._members / np.maximum(m._members.sum(axis=1, keepdims=True), 1))
    return _root(_squared_norm(m._members, m._values)[:, None] - 2 * inner + 1)


def pignistic_distance(m1: Mass, m2: Mass) -> Any:
    """The largest gap between the pignistic probabilities that two masses give to one set of classes."""
    (m1, m2), _ = same_frame([m1, m2])
    return np.abs(m1.pignistic() - m2.pignistic()).sum(axis=-1) / 2


def conflict(m1: Mass, m2: Mass) -> Any:
    """The mass that the conjunctive rule puts on the empty set: how far two sources contradict each other."""
    (m1, m2), rows = same_frame([m1, m2])
    disjoint = m1._members.astype(float) @ m2._members.T == 0
    total = np.minimum(((m1._values @ disjoint.astype(float)) * dense(m2._values)).sum(axis=1), 1)
    return total[0] if rows is None else total


def _root(squared_norm: np.ndarray) -> np.ndarray:
    return np.sqrt(np.clip(squared_norm / 2, 0, 1))


def _squared_norm(members: np.ndarray, values: Any) -> np.ndarray:
    """vᵀ D v for each row v. Sparse rows go in blocks, so that D covers only the sets in use."""
    if sparse.issparse(values):
        norms = [np.empty(0)]
        for start in range(0, values.shape[0], _BLOCK):
            block = values[start : start + _BLOCK]
            used = np.unique(block.indices)
            norms.append(_squared_norm(members[used], block[:, used].toarray()))
        return np.concatenate(norms)
    shared = members.astype(float) @ members.T
    union = np.add.outer(shared.diagonal(), shared.diagonal()) - shared
    jaccard = np.divide(shared, union, out=np.ones_like(shared), where=union > 0)
    return np.einsum("nf,nf->n", values @ jaccard, values)
