"""What a model of evidence is: it gives a mass at any point, from the labels of some training samples."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ...atypicality.bounds import Bounds
from ...belief.decisions import is_largest
from ...belief.mass import Mass
from ..inputs import Features

NO_SAMPLE = -1  # fills the end of a row of neighbours


class Training(NamedTuple):
    """What a model learns from. ``X`` is shifted by its medians, and divided by ``unit``; ``features`` is not."""

    X: np.ndarray
    features: Features
    labels: Mass
    index: NearestNeighbors
    unit: float
    seed: int = 0
    classifier: Any = None


class Query(NamedTuple):
    """Points in the units of ``Training.X``, with each one's nearest samples and their distances, closest first.

    There are at least ``n_neighbors`` of them, or all the samples.
    """

    points: np.ndarray
    features: Features
    distances: np.ndarray
    nearest: np.ndarray

    def only(self, rows: slice) -> "Query":
        return Query._make(part[rows] for part in self)


class Evidence(ABC):
    """A fitted model. Unless a subclass says otherwise, its ``size`` is K, and the K nearest samples have a say."""

    is_idm: ClassVar[bool] = False
    bandwidths: np.ndarray | None = None  # if each sample's say fades with distance, the plane draws that
    cells_at_once = 500_000  # points × classes in one query
    hardens_labels = False  # whether it learnt rich labels as their most probable classes

    def __init__(self, training: Training, size: Any) -> None:
        self.samples, self.labels, self.index = training.X, training.labels, training.index
        self.unit, self.size = training.unit, size

    @abstractmethod
    def mass(self, query: Query, s: float) -> Mass:
        """One mass a point, on the labels' frame. ``s`` is the IDM's, and another model may ignore it."""

    def neighbours(self, query: Query) -> np.ndarray:
        """One row a point: those of its nearest samples that have a say, closest first, and then ``NO_SAMPLE``."""
        return query.nearest[:, : self.size]

    def counted(self, query: Query) -> sparse.csr_array:
        """One row a point, with a 1 for each sample that has a say there."""
        nearest = self.neighbours(query)
        starts = np.arange(len(nearest) + 1) * nearest.shape[1]
        shape = (len(nearest), len(self.labels))
        return sparse.csr_array((np.ones(nearest.size), nearest.ravel(), starts), shape=shape)

    def neighbourhoods(self, query: Query) -> np.ndarray:
        """What bounds each point's samples: a distance in the user's units, or the number of a cell."""
        return query.distances[:, : self.size][:, -1] * self.unit

    def masses(self, query: Query, s: float) -> Iterable[Mass]:
        """``mass``, in blocks of rows if the whole could take much memory."""
        return [self.mass(query, s)]

    def bounds_and_sizes(self, query: Query, s: float) -> tuple[Bounds, np.ndarray]:
        """The intervals of ``mass``, and how many samples have a say at each point."""
        bel, pl = np.concatenate([m.intervals() for m in self.masses(query, s)], axis=1)
        return Bounds(self.labels.frame, bel, pl), (self.neighbours(query) != NO_SAMPLE).sum(axis=1, dtype=float)

    def pignistic(self, query: Query, s: float) -> np.ndarray:
        """The pignistic probabilities of ``mass``."""
        return np.concatenate([m.pignistic() for m in self.masses(query, s)])

    def best_classes(self, query: Query, s: float) -> np.ndarray:
        """The position of each point's most probable class; in a tie, the first."""
        return is_largest(self.pignistic(query, s)).argmax(axis=1)
