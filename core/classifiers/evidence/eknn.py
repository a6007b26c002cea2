"""Evidential k-NN (Denœux 1995): distance discounts each neighbour's label, and Dempster's rule combines them."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ...belief.combination import combine
from ...belief.decisions import most_probable
from ...belief.mass import Mass, assemble, blend
from ...errors import InputError
from ...interruption import checkpoint
from ...rich_labels.mdrl import class_weights
from ...rich_labels.metrics import Distances
from ...rich_labels.pairwise import weighted_means
from .model import Evidence, Query, Training

ALPHA = 0.95  # the reliability of a neighbour at distance 0

_MOST_BANDWIDTHS = 1e150  # its square is still a float
_FAINT = 1e-6  # below this reliability, the neighbours' effects add up in proportion to it
_MASSES_AT_ONCE = 500_000
GAMMAS = ("mdrl", "evclass")

_MOST_EXACT_ROWS = 5000  # MDRL visits every pair
_ROWS_A_CLASS = 1000


class FadingNeighbours(Evidence):
    """Sample i has the reliability α·exp(−(d / bandwidths[i])²) at the distance d, so its γ is 1 / bandwidths[i]².

    In every method, ``nearest`` and ``reliabilities`` have one row a point and one column a neighbour.
    """

    bandwidths: np.ndarray

    def __init__(self, training: Training, size: int, gamma: str | float = "mdrl") -> None:
        super().__init__(training, size)
        labels, values = training.labels, sparse.csr_array(training.labels._values)
        used = np.unique(values.indices)
        self.labels = assemble(labels.frame, labels._members[used], values[:, used], len(labels))
        self.bandwidths = _bandwidths(training.X, labels, gamma, training.unit)
        n_classes, set_sizes = len(labels.frame), self.labels._members.sum(axis=1)
        self.is_simple = n_classes > 1 and set(set_sizes) <= {1, n_classes}
        if self.is_simple:
            self._on_classes = sparse.csr_array(labels.intervals()[0])
            self._on_frame = self.labels._total(set_sizes == n_classes)
        else:  # each query starts with small blocks, which take long over many sets
            self.cells_at_once = 5_000_000

    def reliabilities(self, query: Query) -> np.ndarray:
        return ALPHA * np.exp(-self._decay(query))

    def mass(self, query: Query, s: float) -> Mass:
        return self._combined(self.neighbours(query), self.reliabilities(query))

    def masses(self, query: Query, s: float) -> Iterator[Mass]:
        return self._blocks(self.neighbours(query), self.reliabilities(query))

    def best_classes(self, query: Query, s: float) -> np.ndarray:
        """Neighbours that are all faint are raised in proportion, so that rounding does not hide what they favour."""
        decay = self._decay(query)
        least = decay.min(axis=1, keepdims=True)
        raised = ALPHA * np.maximum(np.exp(-least), _FAINT) * np.exp(least - decay)
        return np.concatenate([most_probable(m).argmax(axis=1) for m in self._blocks(self.neighbours(query), raised)])

    def _combined(self, nearest: np.ndarray, reliabilities: np.ndarray) -> Mass:
        if self.is_simple:
            return self._simple_mass(nearest, reliabilities)
        frame = self.labels.frame
        sources = [
            blend(self.labels[samples], reliability, frame, 1 - reliability)
            for samples, reliability in zip(nearest.T, reliabilities.T, strict=True)
        ]
        try:
            return combine(sources)
        except InputError as error:
            raise InputError(
                f"The labels of {len(sources)} neighbours spread over too many sets of classes. Lower n_neighbors, "
                f"or give each label fewer focal sets. {error}"
            ) from None

    def _blocks(self, nearest: np.ndarray, reliabilities: np.ndarray) -> Iterator[Mass]:
        """The size of each block's result sets the length of the next."""
        n_classes, n_neighbours = len(self.labels.frame), nearest.shape[1]
        read_per_row = n_classes + n_neighbours * self.labels._values.nnz / len(self.labels)
        most_rows = max(1, int(_MASSES_AT_ONCE / read_per_row))
        start, step = 0, most_rows if self.is_simple else min(most_rows, 16)
        while start < len(nearest):
            checkpoint()
            rows = slice(start, start + step)
            block = self._combined(nearest[rows], reliabilities[rows])
            yield block
            start += step
            step = max(1, min(most_rows, 8 * step, step * _MASSES_AT_ONCE // block._values.size))

    def _decay(self, query: Query) -> np.ndarray:
        nearest, distances = self.neighbours(query), query.distances[:, : self.size]
        with np.errstate(over="ignore"):
            return np.minimum(distances / self.bandwidths[nearest], _MOST_BANDWIDTHS) ** 2

    def _simple_mass(self, nearest: np.ndarray, reliabilities: np.ndarray) -> Mass:
        """Dempster's rule for labels on single classes and the whole frame, in logarithms so that nothing underflows.

        Then 1 + m({ω}) / m(Ω) is the product of the same number for each neighbour.
        """
        frame, (n_points, n_neighbours) = self.labels.frame, nearest.shape
        odds = reliabilities / (1 - reliabilities + reliabilities * self._on_frame[nearest])
        said = self._on_classes[nearest.ravel()]
        logarithms = np.log1p(said.data * np.repeat(odds.ravel(), np.diff(said.indptr)))
        by_point = (logarithms, said.indices, said.indptr[::n_neighbours].copy())
        weights = sparse.csr_array(by_point, shape=(n_points, len(frame))).toarray()  # adds up a class's entries
        largest = weights.max(axis=1, keepdims=True)
        values = np.hstack([-np.expm1(-weights) * np.exp(weights - largest), np.exp(-largest)])
        members = np.vstack([np.eye(len(frame), dtype=bool), np.ones(len(frame), dtype=bool)])
        return assemble(frame, members, values / values.sum(axis=1, keepdims=True), n_points)


def _bandwidths(X: np.ndarray, labels: Mass, gamma: str | float, unit: float) -> np.ndarray:
    """The distance 1 / √γ for each row, in the units of ``X``, which is the user's features divided by ``unit``."""
    if not isinstance(gamma, str):
        return np.full(len(X), 1 / np.sqrt(float(gamma)) / unit)
    scales = labels.pignistic() @ class_scales(X, labels)
    return scales if gamma == "mdrl" else np.sqrt(scales / unit)


def class_scales(X: np.ndarray, labels: Mass) -> np.ndarray:
    """Each class's MDRL. Where that is NaN or 0, the mean distance between all rows, or failing that 1."""
    weights = np.column_stack([class_weights(labels), np.ones(len(X))])
    if len(X) <= _MOST_EXACT_ROWS:
        means = weighted_means(Distances(X, "euclidean"), weights)
    else:
        means = np.array([_sampled_mean(X, column) for column in weights.T])
    by_class, overall = means[:-1], means[-1]
    return np.where(by_class > 0, by_class, overall if overall > 0 else 1.0)


def _sampled_mean(X: np.ndarray, weights: np.ndarray) -> float:
    """From a fixed random sample of the rows that have weight, so that a rare class keeps all of its own."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(weights))[:_ROWS_A_CLASS]
    if len(rows) < 2:
        return np.nan
    return float(weighted_means(Distances(X[rows], "euclidean"), weights[rows, None])[0])
