"""What a fitted classifier knows about some points before it revises or decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ..belief.mass import Mass
from ..errors import InputError
from ..interruption import checkpoint
from .bounds import Bounds
from .calibration import Conformity
from .evidence import Leaves, Neighbours, Radius

MOST_MASSES = 5_000_000
_CELLS_AT_ONCE = 500_000


class Learnt:
    """The fitted parts. They work on features that are shifted by their medians, and divided by ``unit``."""

    def __init__(
        self, index: NearestNeighbors, evidence: Neighbours | Leaves | Radius, conformity: Conformity, unit: float
    ) -> None:
        self.index, self.evidence, self.conformity, self.unit = index, evidence, conformity, unit
        labels = evidence.labels
        self.frame = labels.frame
        # These are linear in the mass, so summing them over samples spares us the pooled focal sets.
        self.bounds = _compact(np.hstack(labels.intervals()))
        self.shares = _compact(labels.pignistic() * labels.pl(labels.frame)[:, None])


def _compact(values: np.ndarray) -> Any:
    return sparse.csr_array(values) if np.count_nonzero(values) < values.size / 10 else values


@dataclass(frozen=True)
class Reading:
    """Each answer is computed when first asked for, and all share one search for neighbours."""

    learnt: Learnt
    points: np.ndarray
    s: float
    flag_share: float

    def blocks(self, most_rows: int = _CELLS_AT_ONCE) -> Iterator["Reading"]:
        """The same points, few enough at a time for any answer but ``mass`` to take little memory."""
        width = max(len(self.learnt.frame), self.learnt.index.n_neighbors)
        step = min(most_rows, max(1, _CELLS_AT_ONCE // width))
        for start in range(0, len(self.points), step):
            checkpoint()
            yield Reading(self.learnt, self.points[start : start + step], self.s, self.flag_share)

    @cached_property
    def _search(self) -> tuple[np.ndarray, np.ndarray]:
        return self.learnt.index.kneighbors(self.points)

    @cached_property
    def mass(self) -> Mass:
        return self.learnt.evidence.mass(self.points, self._search[1], self.s)

    def require_small_mass(self) -> None:
        """Refuse, before it is built, a ``mass`` that is both large and larger than hard labels could make it."""
        values = self.learnt.evidence.labels._values
        most = max(MOST_MASSES, len(self.points) * len(self.learnt.frame))
        if len(self.points) * values.shape[1] <= most:
            return
        focal, total = sparse.csr_array(values), 0
        for block in self.blocks(max(1, MOST_MASSES // values.shape[1])):
            total += int(np.count_nonzero(block._totals(focal)[0]))
            if total > most:
                raise InputError(
                    f"These labels spread over so many sets that the answer would hold more than {most:,} masses. "
                    "Ask for fewer points at a time, or use predict_set or predict_proba, which have no such limit."
                )

    def _totals(self, values: Any) -> tuple[np.ndarray, np.ndarray]:
        sums, n = self.learnt.evidence.totals(self.points, self._search[1], values)
        if not (n + self.s).all():
            raise InputError("With no samples and s = 0 the IDM is 0/0: count some samples, or raise s.")
        return sums, n

    @cached_property
    def _bound_totals(self) -> tuple[np.ndarray, np.ndarray]:
        return self._totals(self.learnt.bounds)

    @property
    def n_counted(self) -> np.ndarray:
        return self._bound_totals[1]

    @cached_property
    def bounds(self) -> Bounds:
        """The intervals of ``mass``."""
        sums, n = self._bound_totals
        bel, pl = np.hsplit(sums, 2)
        imagined = self.s if len(self.learnt.frame) == 1 else 0  # a frame of one class is itself a single class
        total = (n + self.s)[:, None]
        return Bounds(self.learnt.frame, (bel + imagined) / total, (pl + self.s) / total)

    def pignistic(self) -> np.ndarray:
        """The pignistic probabilities of ``mass``."""
        shares = self._totals(self.learnt.shares)[0] + self.s / len(self.learnt.frame)
        return shares / shares.sum(axis=1, keepdims=True)

    @cached_property
    def _strangeness(self) -> np.ndarray:
        return self.learnt.conformity.strangeness(self.points, self._search[0])

    @cached_property
    def conformity(self) -> np.ndarray:
        return self.conformity_at(self.flag_share)

    def conformity_at(self, flag_share: float) -> np.ndarray:
        return self.learnt.conformity.rescale(self._strangeness, self._search[0], flag_share)

    def counted(self) -> sparse.csr_array:
        """One row a point, with a 1 for each training sample that counts there."""
        return self.learnt.evidence.counted(self.points, self._search[1])

    def neighbourhoods(self) -> np.ndarray:
        """What bounds each point's counted samples: the number of its leaf, or else a distance."""
        evidence = self.learnt.evidence
        if isinstance(evidence, Leaves):
            return evidence.leaf(self.points)
        if isinstance(evidence, Radius):
            return np.full(len(self.points), evidence.radius * self.learnt.unit)
        return self._search[0][:, evidence.k - 1] * self.learnt.unit
