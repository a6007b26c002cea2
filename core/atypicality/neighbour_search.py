"""scikit-learn's searches for neighbours, without their slow range just below 16 features.

Up to 15 features scikit-learn walks a tree, even where that visits most samples and brute force is several times
faster. Brute force rounds distances and breaks ties in another way, so here it only proposes the neighbours. The
answers are the tree's.
"""

from typing import Any, Self

import numpy as np
from sklearn import neighbors

_FEATURES = range(6, 16)  # with fewer the tree wins, and with more scikit-learn takes brute force itself
_MANY_SAMPLES, _MANY_POINTS = 1000, 100
_PROBES = 32
_MOST_VISITED = 0.25  # the share of the samples past which the tree is the slower
_ROUNDING = 1e-12  # bounds the error of brute force, relative to the squared lengths


class _QuickSearch(neighbors.NearestNeighbors):
    """Holds what brute force needs. Its samples are centred, which keeps their digits."""

    def fit(self, X: np.ndarray, y: None = None) -> Self:
        self.samples, self.centre = X, X.mean(axis=0)
        self.longest = np.square(X - self.centre).sum(axis=1).max()
        return super().fit(X - self.centre)

    def propose(self, points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Exact distances, the neighbours, and the rows in which rounding or a tie leaves their order in doubt."""
        centred = points - self.centre
        nearest = self.kneighbors(centred, k + 1, return_distance=False)
        squares = np.zeros(nearest.shape)
        for of_points, of_samples in zip(points.T, self.samples.T, strict=True):  # added up as the tree does
            squares += np.square(of_points[:, None] - of_samples[nearest])
        error = _ROUNDING * (np.square(centred).sum(axis=1) + self.longest)
        is_clear = np.diff(squares).min(axis=1) > error
        return np.sqrt(squares[:, :k]), nearest[:, :k], ~is_clear


def _tree_is_slow(X: np.ndarray, k: int) -> bool:
    """Features that move together keep a tree quick, so it is tried on a few samples."""
    if X.shape[1] not in _FEATURES or len(X) < max(_MANY_SAMPLES, 10 * k):
        return False
    tree, probes = neighbors.KDTree(X), X[:: len(X) // _PROBES]
    tree.query(probes, k + 1)
    return tree.get_n_calls() > _MOST_VISITED * len(probes) * len(X)


class _WithoutCliff:
    n_neighbors: int

    def fit(self, X: np.ndarray, y: None = None) -> Self:
        self._quick = _QuickSearch(algorithm="brute").fit(X) if _tree_is_slow(X, self.n_neighbors) else None
        return super().fit(X)  # type: ignore[misc]

    def kneighbors(self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True) -> Any:
        by_tree = super().kneighbors  # type: ignore[misc]
        if self._quick is None or (X is not None and len(X) < _MANY_POINTS):
            return by_tree(X, n_neighbors, return_distance)
        points = self._quick.samples if X is None else X
        k = (n_neighbors or self.n_neighbors) + (X is None)
        distances, nearest, in_doubt = self._quick.propose(points, k)
        if in_doubt.any():
            distances[in_doubt], nearest[in_doubt] = by_tree(points[in_doubt], k)
        if X is None:  # a sample is not its own neighbour
            others = nearest != np.arange(len(points))[:, None]
            others[others.all(axis=1), 0] = False  # a copy stands in its place
            distances, nearest = distances[others].reshape(-1, k - 1), nearest[others].reshape(-1, k - 1)
        return (distances, nearest) if return_distance else nearest


class NearestNeighbors(_WithoutCliff, neighbors.NearestNeighbors):
    pass


class LocalOutlierFactor(_WithoutCliff, neighbors.LocalOutlierFactor):
    pass
