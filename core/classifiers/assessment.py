"""What a fitted classifier knows about some points before it revises or decides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ..atypicality.bounds import Bounds
from ..atypicality.calibration import Conformity
from ..atypicality.false_alarms import FalseAlarms
from ..atypicality.operators import decide_on_bounds
from ..belief.frames import Frame
from ..belief.mass import Mass
from ..errors import InputError
from ..interruption import checkpoint
from .evidence import Evidence, Query
from .evidence.counting import Counting
from .inputs import Features

MOST_MASSES = 5_000_000
_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class FittedParts:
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
class Assessment:
    """Each answer is computed when first asked for, and all share one search for neighbours."""

    fitted: FittedParts
    points: np.ndarray
    features: Features
    s: float
    flag_share: float
    operator: str
    rule: str

    def blocks(self, most_rows: int = _CELLS_AT_ONCE) -> Iterator["Assessment"]:
        """The same points, few enough at a time for any answer but ``mass`` to take little memory."""
        for rows in _blocks(len(self.points), len(self.fitted.frame), self.fitted.index, most_rows):
            block = replace(self, points=self.points[rows], features=self.features[rows])
            if "_query" in vars(self):  # a search that is done serves the blocks too
                vars(block)["_query"] = Query._make(part[rows] for part in self._query)
            yield block

    def under(self, **live: Any) -> "Assessment":
        """The same points under another flag_share, operator or rule. What does not depend on those is kept."""
        other = replace(self, **live)
        vars(other).update({name: found for name, found in vars(self).items() if name not in (*live, "conformity")})
        return other

    @cached_property
    def _query(self) -> Query:
        return _query(self.fitted.index, self.points, self.features)

    @property
    def gaps(self) -> np.ndarray:
        """Each point's distance to the nearest sample."""
        return self._query.distances[:, 0]

    @cached_property
    def mass(self) -> Mass:
        return self.fitted.evidence.mass(self._query, self.s)

    def require_small_mass(self) -> None:
        """Refuse, before it is built, a ``mass`` that is both large and larger than hard labels could make it."""
        evidence = self.fitted.evidence
        if not isinstance(evidence, Counting):  # only pooled labels can be sized before they are built
            return
        values = evidence.labels._values
        most = max(MOST_MASSES, len(self.points) * len(self.fitted.frame))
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
        return self.fitted.evidence.bounds_and_sizes(self._query, self.s)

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
        return self.fitted.evidence.pignistic(self._query, self.s)

    def best_classes(self, rows: slice | np.ndarray = slice(None)) -> np.ndarray:
        """The position of each point's most probable class. ``rows`` may be a mask of some points."""
        return self.fitted.evidence.best_classes(Query._make(part[rows] for part in self._query), self.s)

    @cached_property
    def neighbours(self) -> np.ndarray:
        """One row a point: the nearest of the samples that count there, and then ``NO_SAMPLE``."""
        return self.fitted.evidence.neighbours(self._query)

    @cached_property
    def strangeness(self) -> np.ndarray:
        """The raw score, higher for stranger points."""
        return self.fitted.conformity.strangeness(self.points, self._query.distances)

    @cached_property
    def conformity(self) -> np.ndarray:
        return self.conformity_from(self.threshold)

    @property
    def threshold(self) -> float:
        """The strangeness past which C falls below 1."""
        return self.fitted.threshold(self.flag_share, self.operator, self.rule)

    def conformity_from(self, threshold: float) -> np.ndarray:
        curve = self.fitted.conformity
        return np.minimum(curve.by_score(self.strangeness, threshold), curve.by_distance(self.gaps))

    def decision(self) -> np.ndarray:
        """Booleans over the known classes, then ``UNKNOWN``."""
        return decide_on_bounds(self.bounds, self.conformity, self.operator, self.rule)

    def counted(self) -> sparse.csr_array:
        """One row a point, with a 1 for each training sample that counts there."""
        return self.fitted.evidence.counted(self._query)

    def neighbourhoods(self) -> np.ndarray:
        """What bounds each point's counted samples: the number of its cell, or else a distance."""
        return self.fitted.evidence.neighbourhoods(self._query)


def queries(index: NearestNeighbors, n_classes: int, points: np.ndarray, features: Features) -> Iterator[Query]:
    """The points with their nearest samples, few enough at a time to take little memory."""
    for rows in _blocks(len(points), n_classes, index):
        yield _query(index, points[rows], features[rows])


def _query(index: NearestNeighbors, points: np.ndarray, features: Features) -> Query:
    distances, nearest = index.kneighbors(points)
    return Query(points, distances, nearest, features)


def _blocks(n_rows: int, n_classes: int, index: NearestNeighbors, most_rows: int = _CELLS_AT_ONCE) -> Iterator[slice]:
    step = min(most_rows, max(1, _CELLS_AT_ONCE // max(n_classes, index.n_neighbors)))
    for start in range(0, n_rows, step):
        checkpoint()
        yield slice(start, start + step)
