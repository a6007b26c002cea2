"""Tables of masses on different focal sets, one under the other."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from scipy import sparse

from .frames import distinct_sets


def stacked(parts: Sequence[tuple[np.ndarray, Any]]) -> tuple[np.ndarray, sparse.csr_array]:
    """The distinct sets of all the (members, values) parts, and all their rows on those sets."""
    members, tables = [], []
    for _, run in groupby(parts, key=lambda part: id(part[0])):  # rows of one batch share their members
        sets, rows = zip(*run, strict=True)
        members.append(sets[0])
        tables.append(sparse.vstack(rows) if sparse.issparse(rows[0]) else np.vstack(rows))
    distinct, target = distinct_sets(np.vstack(members))
    rows_of, columns_of, masses_of = [], [], []
    first_row = first_set = 0
    for table in tables:
        row, column = table.nonzero()
        rows_of.append(first_row + row)
        columns_of.append(target[first_set + column])
        masses_of.append(table.data[table.data != 0] if sparse.issparse(table) else table[row, column])
        first_row += table.shape[0]
        first_set += table.shape[1]
    cells = (np.concatenate(rows_of), np.concatenate(columns_of))
    return distinct, sparse.csr_array((np.concatenate(masses_of), cells), shape=(first_row, len(distinct)))


def largest_gaps(first: tuple[np.ndarray, Any], second: tuple[np.ndarray, Any], n_rows: int) -> np.ndarray:
    """For each row, the largest difference between two parts' masses on one set. A lone row stands for all."""
    if not n_rows:
        return np.zeros(0)
    _, values = stacked([first, second])
    n_first, n_second = first[1].shape[0], second[1].shape[0]
    rows = np.arange(n_rows)
    gaps = abs(values[rows % n_first] - values[n_first + rows % n_second])
    return gaps.max(axis=1).toarray().ravel()
