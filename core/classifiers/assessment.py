"""What a fitted classifier knows about some points before it revises or decides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ..belief.frames import Frame
from ..belief.mass import Mass
from ..errors import InputError
from ..interruption import checkpoint
from .bounds import Bounds
from .calibration import Conformity
from .evidence import Evidence, Query
from .evidence.counting import Counting
from .false_alarms import FalseAlarms

MOST_MASSES = 5_000_000
_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Learnt:
    """The fitted parts. They work on features that are shifted by their medians, and divided by ``unit``."""

    index: NearestNeighbors
    evidence: Evidence
    conformity: Conformity
    unit: float
    false_alarms: FalseAlarms | None = None  # if it is calibrated on the decision

    @property
    def frame(self) -> Frame:
        return self.evidence.labels.frame

    def threshold(self, share: float, operator: str, rule: str) -> float:
        if self.false_alarms is None:
            return self.conformity.threshold(share)
        return self.false_alarms.threshold(share, operator, rule)


@dataclass(frozen=True)
class Reading:
    """Each answer is computed when first asked for, and all share one search for neighbours."""

    learnt: Learnt
    points: np.ndarray
    s: float
    flag_share: float
    operator: str
    rule: str

    def blocks(self, most_rows: int = _CELLS_AT_ONCE) -> Iterator["Reading"]:
        """The same points, few enough at a time for any answer but ``mass`` to take little memory."""
        width = max(len(self.learnt.frame), self.learnt.index.n_neighbors)
        step = min(most_rows, max(1, _CELLS_AT_ONCE // width))
        for start in range(0, len(self.points), step):
            checkpoint()
            yield replace(self, points=self.points[start : start + step])

    @cached_property
    def _query(self) -> Query:
        return Query(self.points, *self.learnt.index.kneighbors(self.points))

    @property
    def gaps(self) -> np.ndarray:
        """Each point's distance to the nearest sample."""
        return self._query.distances[:, 0]

    @cached_property
    def mass(self) -> Mass:
        return self.learnt.evidence.mass(self._query, self.s)

    def require_small_mass(self) -> None:
        """Refuse, before it is built, a ``mass`` that is both large and larger than hard labels could make it."""
        evidence = self.learnt.evidence
        if not isinstance(evidence, Counting):  # only pooled labels can be sized before they are built
            return
        values = evidence.labels._values
        most = max(MOST_MASSES, len(self.points) * len(self.learnt.frame))
        if len(self.points) * values.shape[1] <= most:
            return
        focal, total = sparse.csr_array(values), 0
        for block in self.blocks(max(1, MOST_MASSES // values.shape[1])):
            total += int(np.count_nonzero(evidence.totals(block._query, focal)[0]))
            if total > most:
                raise InputError(
                    f"These labels spread over so many sets that the answer would hold more than {most:,} masses. "
                    "Ask for fewer points at a time, or use predict_set or predict_proba, which have no such limit."
                )

    @cached_property
    def _bounds_and_sizes(self) -> tuple[Bounds, np.ndarray]:
        return self.learnt.evidence.bounds_and_sizes(self._query, self.s)

    @property
    def n_counted(self) -> np.ndarray:
        """How many training samples have a say at each point."""
        return self._bounds_and_sizes[1]

    @property
    def bounds(self) -> Bounds:
        """The intervals of ``mass``."""
        return self._bounds_and_sizes[0]

    def pignistic(self) -> np.ndarray:
        """The pignistic probabilities of ``mass``."""
        return self.learnt.evidence.pignistic(self._query, self.s)

    def best_classes(self) -> np.ndarray:
        """The position of each point's most probable class."""
        return self.learnt.evidence.best_classes(self._query, self.s)

    @cached_property
    def strangeness(self) -> np.ndarray:
        """The raw score, higher for stranger points."""
        return self.learnt.conformity.strangeness(self.points, self._query.distances)

    @cached_property
    def conformity(self) -> np.ndarray:
        return self.conformity_from(self.threshold)

    @property
    def threshold(self) -> float:
        """The strangeness past which C falls below 1."""
        return self.learnt.threshold(self.flag_share, self.operator, self.rule)

    def conformity_from(self, threshold: float) -> np.ndarray:
        curve = self.learnt.conformity
        return np.minimum(curve.by_score(self.strangeness, threshold), curve.by_distance(self.gaps))

    def counted(self) -> sparse.csr_array:
        """One row a point, with a 1 for each training sample that counts there."""
        return self.learnt.evidence.counted(self._query)

    def neighbourhoods(self) -> np.ndarray:
        """What bounds each point's counted samples: the number of its cell, or else a distance."""
        return self.learnt.evidence.neighbourhoods(self._query)
