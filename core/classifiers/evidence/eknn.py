"""Combine the discounted labels of the K nearest samples, as ``EvidentialKNN`` does with its default γ."""

from collections.abc import Iterator

import numpy as np

from ...atypicality.bounds import Bounds
from ...belief.mass import Mass
from ..neighbour_masses import NeighbourMasses, bandwidths
from . import neighbours
from .model import EvidenceModel, Query, Training


class NeighbourEvidence(neighbours.Nearest):
    neighbour_masses: NeighbourMasses

    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.neighbour_masses = NeighbourMasses(training.labels, bandwidths(training.X, training.labels))

    def mass(self, query: Query, s: float) -> Mass:
        return self.neighbour_masses.mass(*self._nearest(query))

    def bounds_and_sizes(self, query: Query, s: float) -> tuple[Bounds, np.ndarray]:
        bel, pl = np.concatenate([m.intervals() for m in self._masses(query)], axis=1)
        return Bounds(self.labels.frame, bel, pl), np.full(len(bel), float(self.k))

    def pignistic(self, query: Query, s: float) -> np.ndarray:
        return np.concatenate([m.pignistic() for m in self._masses(query)])

    def best_classes(self, query: Query, s: float) -> np.ndarray:
        return self.neighbour_masses.best_classes(*self._nearest(query))

    def _masses(self, query: Query) -> Iterator[Mass]:
        return self.neighbour_masses.masses(*self._nearest(query))

    def _nearest(self, query: Query) -> tuple[np.ndarray, np.ndarray]:
        return query.nearest[:, : self.k], query.distances[:, : self.k]


MODEL = EvidenceModel(
    name="Evidential k-NN",
    caption="Each of the K nearest samples is evidence for its label, and the nearer it is, the more reliable. "
    "Dempster's rule combines them, and what they leave open goes to Ω, any known class.",
    formula="m = m₁ ⊕ … ⊕ mₖ, where mᵢ is label i with the reliability 0.95 exp(−(dᵢ / MDRL)²)",
    evidence=NeighbourEvidence,
    size=neighbours.MODEL.size,
)
