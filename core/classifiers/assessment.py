"""What a fitted classifier knows about some points. Each answer is computed when it is first asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ..atypicality.bounds import Bounds
from ..atypicality.calibration import Conformity
from ..atypicality.operators import OPERATORS, decide_on_bounds
from ..belief.mass import Mass
from ..belief.set_pairs import spans
from ..errors import InputError
from .evidence.counting import Counting
from .evidence.model import Evidence, Query
from .inputs import Features

MOST_MASSES = 5_000_000


@dataclass(frozen=True)
class Opinion:
    """What the evidence alone says. Every point has a C of 1."""

    evidence: Evidence
    query: Query
    s: float
    operator: str
    rule: str

    def __len__(self) -> int:
        return len(self.query.points)

    def blocks(self, most_rows: int | None = None) -> Iterator[Self]:
        """The same points, few enough at a time for any answer but ``mass`` to take little memory."""
        size = _rows_at_once(self.evidence)
        for rows in spans(len(self), size if most_rows is None else min(most_rows, size)):
            yield replace(self, query=self.query.only(rows))

    @cached_property
    def mass(self) -> Mass:
        return self.evidence.mass(self.query, self.s)

    @cached_property
    def _bounds_and_sizes(self) -> tuple[Bounds, np.ndarray]:
        return self.evidence.bounds_and_sizes(self.query, self.s)

    @property
    def bounds(self) -> Bounds:
        """The intervals of ``mass``."""
        return self._bounds_and_sizes[0]

    @property
    def n_counted(self) -> np.ndarray:
        """How many training samples have a say at each point."""
        return self._bounds_and_sizes[1]

    @cached_property
    def conformity(self) -> np.ndarray:
        return np.ones(len(self))

    def pignistic(self) -> np.ndarray:
        """The pignistic probabilities of ``mass``."""
        return self.evidence.pignistic(self.query, self.s)

    def best_classes(self) -> np.ndarray:
        """The position of each point's most probable class."""
        return self.evidence.best_classes(self.query, self.s)

    def revised(self) -> Mass:
        return self.mass

    def decision(self) -> np.ndarray:
        """Booleans over the known classes, then ``UNKNOWN``."""
        return decide_on_bounds(self.bounds, self.conformity, self.operator, self.rule)

    def counted(self) -> sparse.csr_array:
        """One row a point, with a 1 for each training sample that counts there."""
        return self.evidence.counted(self.query)

    def neighbourhoods(self) -> np.ndarray:
        """What bounds each point's counted samples: the number of its cell, or else a distance."""
        return self.evidence.neighbourhoods(self.query)


@dataclass(frozen=True)
class Assessment(Opinion):
    """The evidence, revised by each point's conformity."""

    calibration: Conformity
    flag_share: float

    @property
    def gaps(self) -> np.ndarray:
        """Each point's distance to the nearest sample."""
        return self.query.distances[:, 0]

    @cached_property
    def strangeness(self) -> np.ndarray:
        """The raw score, higher for stranger points."""
        return self.calibration.strangeness(self.query.points, self.query.distances)

    @property
    def threshold(self) -> float:
        """The strangeness past which C falls below 1."""
        return self.calibration.threshold(self.flag_share, self.operator, self.rule)

    @cached_property
    def conformity(self) -> np.ndarray:
        return self.conformity_from(self.threshold)

    def conformity_from(self, threshold: float) -> np.ndarray:
        curve = self.calibration
        return np.minimum(curve.by_score(self.strangeness, threshold), curve.by_distance(self.gaps))

    def revised(self) -> Mass:
        if isinstance(self.evidence, Counting):  # only pooled labels can be sized before they are built
            self._require_small_mass(self.evidence)
        return OPERATORS[self.operator](self.mass, self.conformity)

    def _require_small_mass(self, evidence: Counting) -> None:
        """Refuse, before it is built, a ``mass`` that is both large and larger than hard labels could make it."""
        values, most = evidence.labels._values, max(MOST_MASSES, len(self) * len(evidence.labels.frame))
        if len(self) * values.shape[1] <= most:
            return
        focal, total = sparse.csr_array(values), 0
        for block in self.blocks(MOST_MASSES // values.shape[1]):
            total += sparse.csr_array(evidence.totals(block.query, focal)[0]).nnz
            if total > most:
                raise InputError(
                    f"These labels spread over so many sets that the answer would hold more than {most:,} masses. "
                    "Ask for fewer points at a time, or use predict_set or predict_proba, which have no such limit."
                )


def query(index: NearestNeighbors, points: np.ndarray, features: Features) -> Query:
    return Query(points, features, *index.kneighbors(points))


def queries(evidence: Evidence, points: np.ndarray, features: Features) -> Iterator[Query]:
    """The points with their nearest samples, few enough at a time to take little memory."""
    for rows in spans(len(points), _rows_at_once(evidence)):
        yield query(evidence.index, points[rows], features[rows])


def _rows_at_once(evidence: Evidence) -> int:
    return evidence.cells_at_once // max(len(evidence.labels.frame), evidence.index.n_neighbors)
