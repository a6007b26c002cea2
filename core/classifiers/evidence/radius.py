"""Count the samples within a distance. There may be none."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from ...belief.set_pairs import spans
from .counting import Counting, Table
from .model import NO_SAMPLE, Query

_SEARCHED_AT_ONCE, _MEASURED_AT_ONCE = 4_000_000, 500_000  # pairs; the second fits in the processor's cache
_CROWDED = 0.15  # where a point counts this share of the samples, measuring to all of them beats searching


class Radius(Counting):
    def neighbours(self, query: Query) -> np.ndarray:
        return np.where(query.distances <= self.size / self.unit, query.nearest, NO_SAMPLE)

    def counted(self, query: Query) -> sparse.csr_array:
        return sparse.csr_array(self.index.radius_neighbors_graph(query.points, self.size / self.unit))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.full(len(query.points), float(self.size))

    def totals(self, query: Query, values: Table) -> tuple[Table, np.ndarray]:
        is_crowded = self._within(query.points[:: len(query.points) // 16 + 1]).mean() > _CROWDED
        sums, sizes = [], []
        pairs_at_once = _MEASURED_AT_ONCE if is_crowded else _SEARCHED_AT_ONCE
        for rows in spans(len(query.points), pairs_at_once // len(self.samples)):
            counted = self._within(query.points[rows]) if is_crowded else self.counted(query.only(rows))
            sums.append(sparse.csr_array(counted @ values))
            sizes.append(counted.sum(axis=1))
        return sparse.vstack(sums, format="csr"), np.concatenate(sizes)

    def _within(self, points: np.ndarray) -> np.ndarray:
        return (cdist(points, self.samples, "sqeuclidean") <= np.square(self.size / self.unit)).astype(float)
