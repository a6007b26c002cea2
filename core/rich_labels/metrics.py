"""Distances between rows that depend neither on how they are tiled nor on the size of their units."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial import distance

from ..belief.checks import as_numbers
from ..belief.set_pairs import spans
from ..data.scaling import near_one, without_constants
from ..errors import InputError

Metric = str | Callable[[np.ndarray, np.ndarray], float]

_SYNONYMS = {"minkowski": "euclidean", "matching": "hamming"}
_ADVICE = "Give the full name of a metric of scipy.spatial.distance, or a function of two rows that returns a number."
_SAFE_EXPONENT = 100  # features within 2 to this power of 1 can be squared as they are
_CALLS_AT_ONCE = 2048


def as_points(X: Any) -> np.ndarray:
    points = as_numbers(X, "X")
    if points.ndim != 2 or not points.shape[1]:
        raise InputError(f"X must have one row a sample and one column a feature, not the shape {points.shape}.")
    return np.ascontiguousarray(points)


class Distances:
    """Any block of the distance matrix of X under a SciPy metric.

    ``points`` holds the rows as given. A distance is ``metric`` on the rows of ``X``, times 2 ** ``exponent``.
    """

    def __init__(self, X: Any, metric: Metric = "euclidean") -> None:
        self.points = self.X = as_points(X)
        self.name = metric if isinstance(metric, str) else getattr(metric, "__name__", "given")
        self.exponent = 0
        self.metric = _for_cdist(metric, self.name)
        self._prepare()
        try:
            distance.cdist(self.X[:1], self.X[-1:], self.metric)
        except (TypeError, ValueError) as error:
            raise InputError(f"The metric {self.name!r} cannot be used ({error}). {_ADVICE}") from error

    def __len__(self) -> int:
        return len(self.X)

    def _prepare(self) -> None:
        if self.metric in ("cosine", "correlation"):
            self.X = near_one(self.X, axis=1)[0]
        elif self.metric in ("seuclidean", "mahalanobis"):
            if len(self) > 1:
                self.X = _standardised(self.X)[0] if self.metric == "seuclidean" else _whitened(self.X)
            self.metric = "euclidean"
        elif self.metric in ("euclidean", "sqeuclidean"):
            scaled, exponent = near_one(without_constants(self.X))
            if abs(exponent.item()) > _SAFE_EXPONENT:
                self.X, self.exponent = scaled, exponent.item() * (2 if self.metric == "sqeuclidean" else 1)
            if self.exponent < np.finfo(float).minexp:
                raise InputError(f"The {self.name} distances are too small for a float. Give X in smaller units.")

    def between(self, rows: slice | np.ndarray, columns: slice | np.ndarray) -> np.ndarray:
        """A metric need not give 0 from a row to itself."""
        a, b = self.X[rows], self.X[columns]
        if isinstance(self.metric, str):
            return self.in_units(distance.cdist(a, b, self.metric))
        return np.vstack([distance.cdist(a[part], b, self.metric) for part in spans(len(a), _CALLS_AT_ONCE // len(b))])

    def both_ways(self, rows: slice, columns: slice) -> np.ndarray:
        """The mean of a block and its mirror image, since a caller's function need not be symmetric."""
        block = self.between(rows, columns)
        return (block + (block if rows == columns else self.between(columns, rows)).T) / 2

    def in_units(self, block: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            return np.ldexp(block, self.exponent) if self.exponent else block

    def require_finite(self, sums: np.ndarray) -> None:
        if not np.isfinite(sums).all():
            raise InputError(
                f"The {self.name} distance is NaN or infinite between some rows. Cosine is undefined "
                "for a row of zeros, and correlation for a constant row; huge values overflow."
            )


def _for_cdist(metric: Metric, name: str) -> Metric:
    """SciPy's full name, or a function without a name. By a name such as "se", it would estimate variances by block."""
    if callable(metric) and metric is not getattr(distance, name, None):
        return partial(metric)
    known = _SYNONYMS.get(name.lower(), name.lower())
    if not hasattr(distance, known):
        raise InputError(f"The metric {metric!r} cannot be used. {_ADVICE}")
    return known


def _standardised(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Standard scores, and for each feature how far its rounding may have moved them."""
    scaled = near_one(without_constants(X), axis=0)[0]
    shifted = scaled - scaled[0]  # the mean of large offsets would be rounded
    spread = shifted.std(axis=0, ddof=1)
    spread[spread == 0] = 1
    return (shifted - shifted.mean(axis=0)) / spread, np.finfo(float).eps / spread


def _whitened(X: np.ndarray) -> np.ndarray:
    """Points whose Euclidean distances are the Mahalanobis distances of X."""
    scores, rounding = _standardised(X)
    directions, lengths, _ = np.linalg.svd(scores, full_matrices=False)
    noise = lengths[0] * max(X.shape) * np.finfo(float).eps + np.sqrt(len(X)) * np.linalg.norm(rounding)
    if len(X) <= X.shape[1] or lengths[-1] <= noise:
        raise InputError(
            "The Mahalanobis distance is undefined here: a feature is constant or a "
            "combination of the others, or there are too few rows."
        )
    return np.ascontiguousarray(directions * np.sqrt(len(X) - 1))
