"""What a model of evidence is: it gives a mass at any point, from the labels of some training samples."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ...atypicality.bounds import Bounds
from ...belief.decisions import at_least
from ...belief.mass import Mass
from ...description import Description
from ..inputs import Features
from ..neighbour_masses import NeighbourMasses

NO_SAMPLE = -1  # fills the end of a row of neighbours


class Training(NamedTuple):
    """What a model learns from. ``X`` is shifted by its medians, and divided by ``unit``; ``features`` is not."""

    X: np.ndarray
    labels: Mass
    index: NearestNeighbors
    unit: float
    seed: int
    features: Features
    classifier: Any


class Query(NamedTuple):
    """Points in the units of ``Training.X``, with each one's nearest samples and their distances, closest first.

    There are at least ``n_neighbors`` of them, or all the samples.
    """

    points: np.ndarray
    distances: np.ndarray
    nearest: np.ndarray
    features: Features


class Evidence(ABC):
    """A fitted model. ``size`` is the value of the classifier's parameter that its description names."""

    is_idm: ClassVar[bool] = False
    neighbour_masses: NeighbourMasses | None = None  # if the model has them, the plane draws them
    hardens_labels = False  # whether it learnt rich labels as their most probable classes

    def __init__(self, training: Training, size: Any) -> None:
        self.labels, self.unit = training.labels, training.unit

    @abstractmethod
    def counted(self, query: Query) -> sparse.csr_array:
        """One row a point, with a 1 for each sample that has a say there."""

    @abstractmethod
    def neighbourhoods(self, query: Query) -> np.ndarray:
        """What bounds each point's samples: a distance in the user's units, or the number of a cell."""

    @abstractmethod
    def mass(self, query: Query, s: float) -> Mass:
        """One mass a point, on the labels' frame. ``s`` is the IDM's, and another model may ignore it."""

    def neighbours(self, query: Query) -> np.ndarray:
        """One row a point: those of its nearest samples that have a say, closest first."""
        points = np.arange(len(query.points))[:, None]
        return only(query.nearest, self.counted(query)[points, query.nearest].toarray() > 0)

    def bounds_and_sizes(self, query: Query, s: float) -> tuple[Bounds, np.ndarray]:
        """The intervals of ``mass``, and how many samples have a say at each point."""
        sizes = np.diff(self.counted(query).indptr).astype(float)
        return Bounds(self.labels.frame, *self.mass(query, s).intervals()), sizes

    def pignistic(self, query: Query, s: float) -> np.ndarray:
        """The pignistic probabilities of ``mass``."""
        return self.mass(query, s).pignistic()

    def best_classes(self, query: Query, s: float) -> np.ndarray:
        """The position of each point's most probable class; in a tie, the first."""
        probability = self.pignistic(query, s)
        return at_least(probability, probability.max(axis=1, keepdims=True)).argmax(axis=1)


def only(nearest: np.ndarray, is_kept: np.ndarray) -> np.ndarray:
    """The kept samples of each row in their order, and then ``NO_SAMPLE``."""
    order = np.argsort(~is_kept, axis=1, kind="stable")
    return np.take_along_axis(np.where(is_kept, nearest, NO_SAMPLE), order, axis=1)


class Size(NamedTuple):
    """The classifier's ``parameter`` that sizes a neighbourhood, and how a page offers it on standardised features.

    ``url_name`` is its name in an address. It is a whole number if ``step`` is an int.
    """

    parameter: str
    label: str
    url_name: str
    low: float
    high: float
    default: float
    step: float = 1


@dataclass(frozen=True, kw_only=True)
class EvidenceModel(Description):
    """``neighbourhood`` says what ``Evidence.neighbourhoods`` gives, and ``may_be_empty`` if one can hold no sample."""

    evidence: type[Evidence]
    size: Size
    neighbourhood: Literal["distance", "cell"] = "distance"
    may_be_empty: bool = False
    classifier: Any = None  # unfitted, if its probabilities take the place of counted samples

    @property
    def is_idm(self) -> bool:
        """Whether its mass is the IDM of counts. Only then do s and the counts explain the mass."""
        return self.evidence.is_idm

    @property
    def counts_samples(self) -> bool:
        """Whether those counts are of real samples, and so take few distinct values."""
        return self.is_idm and self.classifier is None
