"""Count the K nearest samples."""

import numpy as np
from scipy import sparse

from .counting import IDM_FORMULA, Counting
from .model import EvidenceModel, Query, Size, Training


class Neighbours(Counting):
    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.k = min(size, len(self.labels))

    def counted(self, query: Query) -> sparse.csr_array:
        n_points = len(query.points)
        columns = query.nearest[:, : self.k].ravel()
        starts = np.arange(n_points + 1) * self.k
        return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(n_points, len(self.labels)))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return query.distances[:, self.k - 1] * self.unit


MODEL = EvidenceModel(
    name="Nearest neighbours",
    caption="It counts the classes of the K nearest samples.",
    formula=IDM_FORMULA,
    evidence=Neighbours,
    size=Size("n_neighbors", "Neighbours K", url_name="k", low=1, high=50, default=7),
)
