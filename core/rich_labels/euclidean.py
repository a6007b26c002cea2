"""Tiles of Euclidean distances from one matrix product each, with a relative error under 1e-9.

The product gives |x|² + |y|² − 2 x·y, which loses the digits of a pair that is close beside its norms.
Such pairs are computed again from their differences.
"""

import numpy as np
from scipy.spatial.distance import cdist

from ..belief.set_pairs import spans

_TOLERANCE = 1e-9
_UNDERFLOW = np.finfo(float).tiny / np.finfo(float).eps  # smaller squares may have lost digits
_SAMPLE_ROWS = 64
_CROWDED = 0.1  # past this share of close pairs, SciPy does a whole tile faster than they can be picked out
_DIFFERENCES_AT_ONCE = 65_536


class EuclideanTiles:
    """Blocks of the distance matrix of X, whose features must be safe to square."""

    def __init__(self, X: np.ndarray) -> None:
        self._X = X
        self._sample = slice(0, len(X), max(1, len(X) // _SAMPLE_ROWS))
        # Unlike the mean, the median stays among the rows when a few lie far away.
        centre = np.quantile(X[self._sample], 0.5, axis=0, method="lower")

        # Each row is (x, |x|², 1). Its product with (−2y, 1, |y|²) is the squared distance.
        self._extended = np.ones((len(X), X.shape[1] + 2))
        self.centred = np.subtract(X, centre, out=self._extended[:, :-2])
        squared_norms = np.einsum("np,np->n", self.centred, self.centred)
        self._extended[:, -2] = squared_norms

        # Rounding moves a squared distance by at most the sum of its two rows' errors. A square root halves
        # the relative error, which leaves room for the rounding of the centring and of later sums.
        errors = 1.5 * self._extended.shape[1] * np.finfo(float).eps * squared_norms
        self._margins = errors / _TOLERANCE + _UNDERFLOW

    def saves_time(self) -> bool:
        """Whether few enough pairs are close, going by a sample of the rows."""
        close = self._close(self._squares(self._sample, self._sample), self._sample, self._sample)
        np.fill_diagonal(close, False)
        return bool(close.mean() <= _CROWDED)

    def keeps_digits(self, rows: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """Whether a product of centred rows gets a distance right, from each of ``rows`` to any row that far away."""
        # The other row's squared norm is at most twice the sum of this row's and the squared distance.
        return distances**2 > 4 * self._margins[rows]

    def block(self, rows: slice | np.ndarray, columns: slice) -> np.ndarray:
        squares = self._squares(rows, columns)
        if squares.min() <= self._margins[rows].max() + self._margins[columns].max():
            close = np.flatnonzero(self._close(squares, rows, columns))
            if len(close) > _CROWDED * squares.size:
                return cdist(self._X[rows], self._X[columns])
            self._repair(squares, close, self._X[rows], self._X[columns])
        return np.sqrt(squares, out=squares)

    def _squares(self, rows: slice | np.ndarray, columns: slice) -> np.ndarray:
        extended = self._extended[rows]
        partners = -2 * extended
        partners[:, -2] = 1
        partners[:, -1] = extended[:, -2]
        return partners @ self._extended[columns].T

    def _close(self, squares: np.ndarray, rows: slice | np.ndarray, columns: slice) -> np.ndarray:
        return squares <= self._margins[rows, None] + self._margins[columns]

    @staticmethod
    def _repair(squares: np.ndarray, close: np.ndarray, a: np.ndarray, b: np.ndarray) -> None:
        for pairs in spans(len(close), _DIFFERENCES_AT_ONCE // a.shape[1]):
            first, second = np.unravel_index(close[pairs], squares.shape)
            differences = a.take(first, axis=0) - b.take(second, axis=0)
            squares[first, second] = np.einsum("np,np->n", differences, differences)
