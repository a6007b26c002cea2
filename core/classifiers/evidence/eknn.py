"""Hear the K nearest samples as witnesses, as ``EvidentialKNN`` does with its default γ."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ...belief.mass import Mass
from ..bounds import Bounds
from ..reaches import reaches
from ..witnesses import Witnesses
from . import neighbours
from .model import Evidence, EvidenceModel, Query, Training


class Testimony(Evidence):
    witnesses: Witnesses

    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.k = min(size, len(self.labels))
        self.witnesses = Witnesses(training.labels, reaches(training.X, training.labels))

    def counted(self, query: Query) -> sparse.csr_array:
        return neighbours.graph(query.nearest[:, : self.k], len(self.labels))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return query.distances[:, self.k - 1] * self.unit

    def mass(self, query: Query, s: float) -> Mass:
        return self.witnesses.mass(*self._heard(query))

    def bounds_and_sizes(self, query: Query, s: float) -> tuple[Bounds, np.ndarray]:
        bel, pl = np.concatenate([m.intervals() for m in self._masses(query)], axis=1)
        return Bounds(self.labels.frame, bel, pl), np.full(len(bel), float(self.k))

    def pignistic(self, query: Query, s: float) -> np.ndarray:
        return np.concatenate([m.pignistic() for m in self._masses(query)])

    def best_classes(self, query: Query, s: float) -> np.ndarray:
        return self.witnesses.best_classes(query.nearest[:, : self.k], query.distances[:, : self.k])

    def _masses(self, query: Query) -> Iterator[Mass]:
        return self.witnesses.masses(*self._heard(query))

    def _heard(self, query: Query) -> tuple[np.ndarray, np.ndarray]:
        return query.nearest[:, : self.k], query.distances[:, : self.k]


MODEL = EvidenceModel(
    name="Evidential k-NN",
    caption="Each of the K nearest samples is a witness for its label, and the nearer it is, the more reliable. "
    "Dempster's rule combines them, and what they leave in doubt goes to any known class.",
    formula="m = m₁ ⊕ … ⊕ mₖ, where mᵢ is label i with the reliability 0.95 exp(−(dᵢ / MDRL)²)",
    evidence=Testimony,
    size=neighbours.MODEL.size,
)
