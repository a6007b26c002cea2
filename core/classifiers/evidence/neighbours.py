"""Count the K nearest samples."""

import numpy as np
from scipy import sparse

from .counting import IDM_FORMULA, Counting
from .model import EvidenceModel, Query, Size, Training


def graph(nearest: np.ndarray, n_samples: int) -> sparse.csr_array:
    """One row a point, with a 1 for each of its nearest samples."""
    n_points, k = nearest.shape
    starts = np.arange(n_points + 1) * k
    return sparse.csr_array((np.ones(nearest.size), nearest.ravel(), starts), shape=(n_points, n_samples))


class Neighbours(Counting):
    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.k = min(size, len(self.labels))

    def counted(self, query: Query) -> sparse.csr_array:
        return graph(query.nearest[:, : self.k], len(self.labels))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return query.distances[:, self.k - 1] * self.unit


MODEL = EvidenceModel(
    name="Nearest neighbours",
    caption="It counts the classes of the K nearest samples.",
    formula=IDM_FORMULA,
    evidence=Neighbours,
    size=Size("n_neighbors", "Neighbours K", url_name="k", low=1, high=50, default=7),
)
