"""Evidence that counts some samples' labels, and gives the IDM of those counts."""

from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from ...atypicality.bounds import Bounds
from ...belief.idm import with_prior
from ...belief.mass import Mass, assemble, dense
from ...errors import InputError
from .model import Evidence, Query, Training

Table: TypeAlias = np.ndarray | sparse.csr_array  # one row a training sample


class Counting(Evidence):
    """It counts the K nearest samples. A subclass may count others."""

    is_idm = True

    def __init__(self, training: Training, size: Any) -> None:
        super().__init__(training, size)
        labels = training.labels
        # These are linear in the mass, so summing them over samples spares us the pooled focal sets.
        self._bounds = _compact(np.hstack(labels.intervals()))
        self._shares = _compact(labels.pignistic() * np.reshape(labels.pl(labels.frame), (-1, 1)))

    def totals(self, query: Query, values: Table) -> tuple[Table, np.ndarray]:
        """For each point, the sum of the counted samples' rows of ``values``, and their number."""
        counted = self.counted(query)
        return counted @ values, np.diff(counted.indptr).astype(float)

    def mass(self, query: Query, s: float) -> Mass:
        sums, n = self.totals(query, self.labels._values)
        return with_prior(assemble(self.labels.frame, self.labels._members, sums, len(n)), n, s)

    def bounds_and_sizes(self, query: Query, s: float) -> tuple[Bounds, np.ndarray]:
        sums, n = self._defined_totals(query, self._bounds, s)
        bel, pl = np.hsplit(sums, 2)
        imagined = s if len(self.labels.frame) == 1 else 0  # a frame of one class is itself a single class
        total = (n + s)[:, None]
        return Bounds(self.labels.frame, (bel + imagined) / total, (pl + s) / total), n

    def pignistic(self, query: Query, s: float) -> np.ndarray:
        shares = self._defined_totals(query, self._shares, s)[0] + s / len(self.labels.frame)
        return shares / shares.sum(axis=1, keepdims=True)

    def _defined_totals(self, query: Query, values: Table, s: float) -> tuple[np.ndarray, np.ndarray]:
        sums, n = self.totals(query, values)
        if not (n + s).all():
            raise InputError("With no samples and s = 0 the IDM is 0/0: count some samples, or raise s.")
        return dense(sums), n


def _compact(values: np.ndarray) -> Table:
    return sparse.csr_array(values) if np.count_nonzero(values) < values.size / 10 else values
