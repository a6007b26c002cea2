"""Count the K nearest samples."""

import numpy as np
from scipy import sparse

from .counting import IDM_FORMULA, Counting
from .model import Evidence, EvidenceModel, Query, Size, Training


class Nearest(Evidence):
    """Any model in which the K nearest samples have a say."""

    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.k = min(size, len(self.labels))

    def counted(self, query: Query) -> sparse.csr_array:
        nearest = self.neighbours(query)
        starts = np.arange(len(nearest) + 1) * self.k
        shape = (len(nearest), len(self.labels))
        return sparse.csr_array((np.ones(nearest.size), nearest.ravel(), starts), shape=shape)

    def neighbours(self, query: Query) -> np.ndarray:
        return query.nearest[:, : self.k]

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return query.distances[:, self.k - 1] * self.unit


class Neighbours(Nearest, Counting):
    """The IDM of their labels."""


MODEL = EvidenceModel(
    name="Nearest neighbours",
    caption="It counts the classes of the K nearest samples.",
    formula=IDM_FORMULA,
    evidence=Neighbours,
    size=Size("n_neighbors", "Neighbours K", url_name="k", low=1, high=50, default=7),
)
