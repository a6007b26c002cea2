"""Which training samples count at a point: its neighbours, those within a radius, or its leaf."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors
from sklearn.tree import DecisionTreeRegressor

from ..belief.idm import pool
from ..belief.mass import Mass, selector

_PAIRS_AT_ONCE = 20_000_000


class Neighbours:
    """The K nearest samples. ``nearest`` lists each point's neighbours, closest first."""

    def __init__(self, labels: Mass, k: int) -> None:
        self.labels, self.k = labels, min(k, len(labels))

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        columns = nearest[:, : self.k].ravel()
        starts = np.arange(len(X) + 1) * self.k
        return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(X), len(self.labels)))

    def mass(self, X: np.ndarray, nearest: np.ndarray, s: float) -> tuple[Mass, np.ndarray]:
        return pool(self.labels, [self.counted(X, nearest)], s)


class Radius:
    """The samples within a distance. There may be none."""

    def __init__(self, labels: Mass, index: NearestNeighbors, radius: float) -> None:
        self.labels, self.index, self.radius = labels, index, radius

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array(self.index.radius_neighbors_graph(X, self.radius))

    def mass(self, X: np.ndarray, nearest: np.ndarray, s: float) -> tuple[Mass, np.ndarray]:
        def blocks() -> Iterator[sparse.csr_array]:
            step = max(1, _PAIRS_AT_ONCE // len(self.labels))
            for start in range(0, len(X), step):
                yield self.counted(X[start : start + step], nearest[start : start + step])

        return pool(self.labels, blocks(), s)


class Leaves:
    """The samples in the same leaf of a decision tree.

    The tree is grown on the pignistic probabilities. On hard labels their squared error is the
    Gini impurity, so this is the usual classification tree.
    """

    def __init__(self, labels: Mass, X: np.ndarray, max_depth: int | None, seed: int) -> None:
        self.labels = labels
        self.tree = DecisionTreeRegressor(max_depth=max_depth, random_state=seed).fit(X, labels.pignistic())
        self.leaves, home = np.unique(self.tree.apply(X), return_inverse=True)
        self.members = sparse.csr_array(selector(home, len(self.leaves)).T)

    def leaf(self, X: np.ndarray) -> np.ndarray:
        largest = np.finfo(np.float32).max  # trees work in single precision
        return np.searchsorted(self.leaves, self.tree.apply(np.clip(X, -largest, largest)))

    def counted(self, X: np.ndarray, nearest: np.ndarray) -> sparse.csr_array:
        return self.members[self.leaf(X)]

    def mass(self, X: np.ndarray, nearest: np.ndarray, s: float) -> tuple[Mass, np.ndarray]:
        masses, sizes = pool(self.labels, [self.members], s)
        leaf = self.leaf(X)
        return masses[leaf], sizes[leaf]
