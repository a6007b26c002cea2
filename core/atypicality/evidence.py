"""Which training samples count at a point: its neighbours, those within a radius, or its leaf."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors
from sklearn.tree import DecisionTreeRegressor

from ..belief.idm import pool
from ..belief.mass import Mass, selector
from ..interruption import checkpoint
from .units import feature_units, for_trees

_PAIRS_AT_ONCE = 4_000_000
# Among this many samples, and where a point counts this share of them, measuring to all beats searching.
_MANY_SAMPLES = 5000
_CROWDED = 0.15
_TILE = (64, 2048)  # points by samples, small enough for the processor's cache


class Evidence:
    """``nearest`` lists each point's neighbours, closest first."""

    labels: Mass

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        """One row a point, with a 1 for each sample that counts there."""
        raise NotImplementedError

    def groups(self, X: np.ndarray, nearest: np.ndarray) -> tuple[Iterable[sparse.csr_array], np.ndarray]:
        """The groups of counted samples, in blocks of rows, and each point's group."""
        return [self.counted(X, nearest)], np.arange(len(X))

    def mass(self, X: np.ndarray, nearest: np.ndarray, s: float) -> Mass:
        blocks, group = self.groups(X, nearest)
        return pool(self.labels, blocks, s)[0][group]

    def totals(self, X: np.ndarray, nearest: np.ndarray, values: Any) -> tuple[np.ndarray, np.ndarray]:
        """For each point, the sum of the counted samples' rows of ``values``, and their number."""
        blocks, group = self.groups(X, nearest)
        sums, sizes = [], []
        for block in blocks:
            total = block @ values
            sums.append(total.toarray() if sparse.issparse(total) else total)
            sizes.append(np.diff(block.indptr).astype(float))
        return np.concatenate(sums)[group], np.concatenate(sizes)[group]


class Neighbours(Evidence):
    """The K nearest samples."""

    def __init__(self, labels: Mass, k: int) -> None:
        self.labels, self.k = labels, min(k, len(labels))

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        columns = nearest[:, : self.k].ravel()
        starts = np.arange(len(X) + 1) * self.k
        return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(X), len(self.labels)))


class Radius(Evidence):
    """The samples within a distance. There may be none."""

    def __init__(self, labels: Mass, X: np.ndarray, index: NearestNeighbors, radius: float) -> None:
        self.labels, self.samples, self.index, self.radius = labels, X, index, radius

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array(self.index.radius_neighbors_graph(X, self.radius))

    def groups(self, X: np.ndarray, nearest: np.ndarray) -> tuple[Iterable[sparse.csr_array], np.ndarray]:
        def blocks() -> Iterator[sparse.csr_array]:
            step = max(1, _PAIRS_AT_ONCE // len(self.labels))
            for start in range(0, len(X), step):
                checkpoint()
                yield self.counted(X[start : start + step], nearest[start : start + step])

        return blocks(), np.arange(len(X))

    def totals(self, X: np.ndarray, nearest: np.ndarray, values: Any) -> tuple[np.ndarray, np.ndarray]:
        if len(self.samples) < _MANY_SAMPLES or self._within(self.samples, X[:: len(X) // 16 + 1]).mean() < _CROWDED:
            return super().totals(X, nearest, values)
        sums, sizes = np.zeros((len(X), values.shape[1])), np.zeros(len(X))
        n_points, n_samples = _TILE
        for first in range(0, len(self.samples), n_samples):
            checkpoint()
            samples, theirs = self.samples[first : first + n_samples], values[first : first + n_samples].T
            for start in range(0, len(X), n_points):
                rows = slice(start, start + n_points)
                within = self._within(samples, X[rows]).astype(float)
                sums[rows] += (theirs @ within).T
                sizes[rows] += within.sum(axis=0)
        return sums, sizes

    def _within(self, samples: np.ndarray, X: np.ndarray) -> np.ndarray:
        return cdist(samples, X, "sqeuclidean") <= self.radius * self.radius


class Leaves(Evidence):
    """The samples in the same leaf of a decision tree.

    The tree is grown on the pignistic probabilities. On hard labels their squared error is the
    Gini impurity, so this is the usual classification tree.
    """

    def __init__(self, labels: Mass, X: np.ndarray, max_depth: int | None, seed: int) -> None:
        self.labels, self.units = labels, feature_units(X)
        scaled = for_trees(X, self.units)
        self.tree = DecisionTreeRegressor(max_depth=max_depth, random_state=seed).fit(scaled, labels.pignistic())
        self.leaves, home = np.unique(self.tree.apply(scaled), return_inverse=True)
        self.members = sparse.csr_array(selector(home, len(self.leaves)).T)

    def leaf(self, X: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.leaves, self.tree.apply(for_trees(X, self.units)))

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        return self.members[self.leaf(X)]

    def groups(self, X: np.ndarray, nearest: np.ndarray) -> tuple[Iterable[sparse.csr_array], np.ndarray]:
        reached, group = np.unique(self.leaf(X), return_inverse=True)
        return [self.members[reached]], group
