"""Count the samples within a distance. There may be none."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from ...belief.set_pairs import spans
from .counting import Counting, Table
from .model import NO_SAMPLE, Query, Training

_SEARCHED_AT_ONCE, _MEASURED_AT_ONCE = 4_000_000, 500_000  # pairs; the second fits in the processor's cache
_CROWDED = 0.15  # where a point counts this share of the samples, measuring to all of them beats searching


class Radius(Counting):
    def __init__(self, training: Training, size: float) -> None:
        super().__init__(training, size)
        self.reach = size / training.unit  # the radius in the units of the samples

    def neighbours(self, query: Query) -> np.ndarray:
        return np.where(query.distances <= self.reach, query.nearest, NO_SAMPLE)

    def counted(self, query: Query) -> sparse.csr_array:
        return sparse.csr_array(self.index.radius_neighbors_graph(query.points, self.reach))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.full(len(query.points), float(self.size))

    def totals(self, query: Query, values: Table) -> tuple[Table, np.ndarray]:
        is_narrow = values.shape[1] <= 2 * len(self.labels.frame)  # sums over many focal sets must stay sparse
        is_crowded = is_narrow and self._within(query.points[:: len(query.points) // 16 + 1]).mean() > _CROWDED
        sums, sizes = [], []
        pairs_at_once = _MEASURED_AT_ONCE if is_crowded else _SEARCHED_AT_ONCE
        for rows in spans(len(query.points), pairs_at_once // len(self.samples)):
            counted = self._within(query.points[rows]) if is_crowded else self.counted(query.only(rows))
            sums.append(counted @ values)
            sizes.append(counted.sum(axis=1))
        joined = sparse.vstack(sums, format="csr") if sparse.issparse(sums[0]) else np.concatenate(sums)
        return joined, np.concatenate(sizes)

    def _within(self, points: np.ndarray) -> np.ndarray:
        """As ``counted``, but dense. It is stored by sample, the order in which a sparse product reads it."""
        return (cdist(self.samples, points, "sqeuclidean") <= self.reach * self.reach).astype(float).T
