"""Count the samples within a distance. There may be none."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from ...interruption import checkpoint
from .counting import IDM_FORMULA, Counting, Table
from .model import NO_SAMPLE, EvidenceModel, Query, Size, Training

_PAIRS_AT_ONCE = 4_000_000
# Among this many samples, and where a point counts this share of them, measuring to all beats searching.
_MANY_SAMPLES = 5000
_CROWDED = 0.15
_TILE = (64, 2048)  # points by samples, small enough for the processor's cache


class Radius(Counting):
    def __init__(self, training: Training, size: float) -> None:
        super().__init__(training, size)
        self.samples, self.index, self.radius = training.X, training.index, size / training.unit

    def counted(self, query: Query) -> sparse.csr_array:
        return self._graph(query.points)

    def neighbours(self, query: Query) -> np.ndarray:
        return np.where(query.distances <= self.radius, query.nearest, NO_SAMPLE)

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.full(len(query.points), self.radius * self.unit)

    def groups(self, query: Query) -> tuple[Iterable[sparse.csr_array], np.ndarray]:
        def blocks() -> Iterator[sparse.csr_array]:
            step = max(1, _PAIRS_AT_ONCE // len(self.labels))
            for start in range(0, len(query.points), step):
                checkpoint()
                yield self._graph(query.points[start : start + step])

        return blocks(), np.arange(len(query.points))

    def totals(self, query: Query, values: Table) -> tuple[np.ndarray, np.ndarray]:
        X = query.points
        if len(self.samples) < _MANY_SAMPLES or self._within(self.samples, X[:: len(X) // 16 + 1]).mean() < _CROWDED:
            return super().totals(query, values)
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

    def _graph(self, X: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array(self.index.radius_neighbors_graph(X, self.radius))


MODEL = EvidenceModel(
    name="Radius",
    caption="It counts the classes of the samples within a distance. There may be none.",
    formula=IDM_FORMULA,
    evidence=Radius,
    size=Size("radius", "Radius (st. dev.)", url_name="radius", low=0.05, high=2, default=0.4, step=0.05),
    may_be_empty=True,
)
