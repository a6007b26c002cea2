"""Sums over all pairs of focal sets, in tiles, so that no F × F array is ever held."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..interruption import checkpoint
from .mass import dense

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]
Masses = tuple[np.ndarray, Any]  # members of shape (F, M), and values of shape (N, F)

MOST_PAIRS = 500_000_000
_TILE = 512
_ROWS_AT_ONCE = 256  # of many sets, so few rows use only a small part
_CELLS_AT_ONCE = 4_000_000


def spans(n: int, size: int) -> Iterator[slice]:
    """Slices of ``size`` items, or at least one, that cover ``n``. Work can be stopped before each."""
    size = max(size, 1)
    for start in range(0, n, size):
        checkpoint()
        yield slice(start, start + size)


def jaccard(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """|A ∩ B| / |A ∪ B| for each pair of sets, and 1 for two empty ones."""
    shared = _shared(a, b)
    union = np.add.outer(a.sum(axis=1, dtype=np.float32), b.sum(axis=1, dtype=np.float32))
    union -= shared
    both_empty = np.ix_(~a.any(axis=1), ~b.any(axis=1))
    shared[both_empty] = union[both_empty] = 1
    return np.divide(shared, union, dtype=float)


def disjoint(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (_shared(a, b) == 0).astype(float)


def _shared(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """|A ∩ B|. Single precision holds these whole numbers exactly."""
    return a.astype(np.float32) @ b.T.astype(np.float32)


def pair_sums(a: Masses, b: Masses, kernel: Kernel) -> np.ndarray:
    """Σ a(A) b(B) kernel(A, B) for each row, with a symmetric kernel. One row fits any number of them."""
    if b[1].shape[0] == 1:
        a, b = b, a
    a, b = _in_use(a), _in_use(b)
    n, pairs = a[1].shape[0], len(a[0]) * len(b[0])
    if n == 1:
        return b[1] @ _weighted(a, b[0], kernel)[0]
    widest = max(len(a[0]), len(b[0]))
    block = _ROWS_AT_ONCE if widest > _TILE else _CELLS_AT_ONCE // _TILE
    if n > block:
        return np.concatenate([pair_sums((a[0], a[1][rows]), (b[0], b[1][rows]), kernel) for rows in spans(n, block)])
    too_wide = n * widest > _CELLS_AT_ONCE
    if too_wide or pairs > _TILE**2:
        halves = [(_in_use(a, rows), _in_use(b, rows)) for rows in (slice(n // 2), slice(n // 2, n))]
        # Rows that have few sets in common are cheaper apart.
        if too_wide or sum(len(of_a[0]) * len(of_b[0]) for of_a, of_b in halves) < pairs:
            return np.concatenate([pair_sums(*half, kernel) for half in halves])
    return np.einsum("nf,nf->n", _weighted(a, b[0], kernel), dense(b[1]))


def _in_use(masses: Masses, rows: slice = slice(None)) -> Masses:
    """Some rows, on the sets to which they give mass."""
    members, values = masses[0], masses[1][rows]
    used = np.unique(values.nonzero()[1]) if sparse.issparse(values) else np.flatnonzero(values.any(axis=0))
    return (members, values) if len(used) == len(members) else (members[used], values[:, used])


def _weighted(a: Masses, sets: np.ndarray, kernel: Kernel) -> np.ndarray:
    """Σ a(A) kernel(A, B), for each row of ``a`` and each B in ``sets``."""
    if len(a[0]) * len(sets) > MOST_PAIRS:
        raise InputError(
            f"Comparing these masses takes {len(a[0]) * len(sets):,} pairs of focal sets; the limit is {MOST_PAIRS:,}."
        )
    values = dense(a[1])
    result = np.zeros((len(values), len(sets)))
    mirrored = np.array_equal(a[0], sets)
    for columns in spans(len(sets), _TILE):
        for own in spans(columns.stop if mirrored else len(a[0]), _TILE):
            tile = kernel(a[0][own], sets[columns])
            result[:, columns] += values[:, own] @ tile
            if mirrored and own != columns:
                result[:, own] += values[:, columns] @ tile.T
    return result
