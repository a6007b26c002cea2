"""A batch of masses in bounded room: its largest sets of several classes, with the small ones lumped."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from .mass import Mass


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
