"""Masses in short, for a reader: how imprecise they are, their largest sets, and the corners of a credal set."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from .mass import Mass

# Neighbours differ by one swap, so that the corners come in order around the polygon.
_ORDERS = ((0, 1, 2), (0, 2, 1), (2, 0, 1), (2, 1, 0), (1, 2, 0), (1, 0, 2))


def imprecision(labels: Mass) -> pd.Series:
    """A summary of a batch.

    ``hard``, ``ignorant`` and ``partial`` are the shares of rows that are certain of one class, that
    say nothing, and that lie between. ``set_mass`` is the mean mass on sets of several classes.
    ``nonspecificity`` is the mean of Σ m(A) log |A| (Dubois and Prade 1985), over its largest value.
    """
    sizes, m = labels._members.sum(axis=1), len(labels.frame)
    hard = labels.intervals()[0].max(axis=1) > 1 - 1e-9
    ignorant = ~hard & (labels._total(sizes == m) > 1 - 1e-9)
    return pd.Series(
        {
            "hard": hard.mean(),
            "partial": (~hard & ~ignorant).mean(),
            "ignorant": ignorant.mean(),
            "set_mass": labels._total(sizes > 1).mean(),
            "nonspecificity": labels.nonspecificity().mean() / np.log2(max(m, 2)),
        }
    )


class Outline(NamedTuple):
    """With the beliefs in the single classes, a row's ``values``, ``lumped`` and ``whole`` sum to 1."""

    members: np.ndarray  # (F, M) booleans
    listed: np.ndarray  # (N, most) rows of ``members``, largest mass first, padded with -1
    values: np.ndarray  # (N, most)
    lumped: np.ndarray  # (N,) the total on the sets that are not listed
    whole: np.ndarray  # (N,) the mass on the frame, or 0 if that is a single class


def outline(m: Mass, most: int) -> Outline:
    """Each row's ``most`` largest masses on sets that are neither a single class nor the whole frame."""
    sizes = m._members.sum(axis=1)
    is_whole = (sizes == len(m.frame)) & (sizes != 1)
    between = np.flatnonzero(~is_whole & (sizes != 1))
    table = sparse.csr_array(m._values[:, between])
    table.eliminate_zeros()
    n_rows = table.shape[0]
    rows = np.repeat(np.arange(n_rows), np.diff(table.indptr))
    order = np.lexsort((table.indices, -table.data, rows))
    columns, masses = table.indices[order], table.data[order]
    ranks = np.arange(len(rows)) - table.indptr[rows]
    large = ranks < most

    listed, values = np.full((n_rows, most), -1), np.zeros((n_rows, most))
    listed[rows[large], ranks[large]] = between[columns[large]]
    values[rows[large], ranks[large]] = masses[large]
    lumped = np.bincount(rows[~large], masses[~large], minlength=n_rows).astype(float)
    return Outline(m._members, listed, values, lumped, m._values @ is_whole.astype(float))


def credal_corners(m: Mass) -> np.ndarray:
    """The six corners of the credal set, of shape (..., 6, 3). Some may coincide.

    Each ranks the classes, and gives every set's mass to its first class in that ranking. Mass on the
    empty set is left out, as it is from the pignistic probability.
    """
    corners = []
    for order in _ORDERS:
        reached = np.stack([m.pl([m.frame[k] for k in order[:size]]) for size in range(4)], axis=-1)
        corners.append((np.diff(reached) / reached[..., -1:])[..., np.argsort(order)])
    return np.stack(corners, axis=-2)
