"""Distances between rows that depend neither on how they are tiled nor on the size of their units."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial import distance

from ..belief.set_pairs import spans
from ..data.scaling import near_one, without_constants
from ..errors import InputError
from ..interruption import checkpoint

Metric = str | Callable[[np.ndarray, np.ndarray], float]

# SciPy's spellings of the metrics that square the features or estimate something from them.
_SPELLINGS = {
    "euclidean": ("euclidean", "euclid", "eu", "e", "minkowski", "mi", "m", "pnorm"),
    "sqeuclidean": ("sqeuclidean", "sqeuclid", "sqe"),
    "seuclidean": ("seuclidean", "se", "s"),
    "mahalanobis": ("mahalanobis", "mahal", "mah"),
    "cosine": ("cosine", "cos"),
    "correlation": ("correlation", "co"),
}
_FAMILY = {spelling: family for family, spellings in _SPELLINGS.items() for spelling in spellings}
_SAFE_EXPONENT = 100  # features within 2 to this power of 1 can be squared as they are
_CALLS_AT_ONCE = 2048


class Distances:
    """Any block of the distance matrix of X under a SciPy metric, with zeros on the diagonal."""

    def __init__(self, X: np.ndarray, metric: Metric) -> None:
        if not (isinstance(metric, str) or callable(metric)):
            raise InputError(f"The metric must be a SciPy metric's name or a function, not {metric!r}.")
        self.X, self.metric, self.exponent = X, metric, 0
        self.name = metric if isinstance(metric, str) else getattr(metric, "__name__", "given")
        if callable(metric) and getattr(distance, self.name, None) is not metric:
            self.metric = _anonymous(metric, _FAMILY.get(self.name), X)
        elif family := _FAMILY.get(self.name.lower().removeprefix("test_")):
            self._prepare(family)
        try:
            distance.cdist(self.X[:1], self.X[-1:], self.metric)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"The metric {self.name!r} cannot be used ({error}). Give the name of a metric of "
                "scipy.spatial.distance, or a function of two rows that returns a number."
            ) from error

    def _prepare(self, family: str) -> None:
        self.metric = family
        if family in ("cosine", "correlation"):
            self.X = near_one(self.X, axis=1)[0]
        elif family in ("seuclidean", "mahalanobis"):
            self.metric = "euclidean"
            if len(self.X) > 1:
                self.X = _standardised(self.X)[0] if family == "seuclidean" else _whitened(self.X)
        else:
            scaled, exponent = near_one(without_constants(self.X))
            if abs(exponent.item()) > _SAFE_EXPONENT:
                self.X, self.exponent = scaled, exponent.item() * (2 if family == "sqeuclidean" else 1)
            if self.exponent < np.finfo(float).minexp:
                raise InputError(f"The {self.name} distances are too small for a float. Give X in smaller units.")

    def block(self, rows: slice, columns: slice) -> np.ndarray:
        block = self._between(self.X[rows], self.X[columns])
        diagonal = np.arange(max(rows.start, columns.start), min(rows.stop, columns.stop, len(self.X)))
        block[diagonal - rows.start, diagonal - columns.start] = 0
        return block

    def between(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The distances between any rows, given by their positions."""
        return self._between(self.X[rows], self.X[columns])

    def both_ways(self, rows: slice, columns: slice) -> np.ndarray:
        """A block that also stands for its mirror image. A caller's function need not be symmetric."""
        block = self.block(rows, columns)
        if isinstance(self.metric, str):
            return block
        return (block + (block if rows == columns else self.block(columns, rows)).T) / 2

    def _between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        if isinstance(self.metric, str):
            block = distance.cdist(a, b, self.metric)
            with np.errstate(over="ignore"):
                return np.ldexp(block, self.exponent) if self.exponent else block
        block = np.empty((len(a), len(b)))
        for rows in spans(len(a), max(1, _CALLS_AT_ONCE // len(b))):
            checkpoint()
            block[rows] = distance.cdist(a[rows], b, self.metric)
        return block

    def require_finite(self, sums: np.ndarray) -> None:
        if not np.isfinite(sums).all():
            raise InputError(
                f"The {self.name} distance is NaN or infinite between some rows. Cosine is undefined "
                "for a row of zeros, and correlation for a constant row; huge values overflow."
            )


def _anonymous(metric: Callable[..., float], family: str | None, X: np.ndarray) -> Metric:
    """SciPy goes by a function's name, and would estimate V or VI for it anew from each block."""
    if family not in ("seuclidean", "mahalanobis"):
        return metric
    options: dict[str, Any] = {}
    if len(inspect.signature(metric).parameters) > 2 and len(X) > 1:
        if family == "seuclidean":
            options["V"] = np.where(np.ptp(X, axis=0) > 0, X.var(axis=0, ddof=1), 1.0)
        else:
            _whitened(X)  # refuses a covariance that has no inverse
            options["VI"] = np.linalg.inv(np.atleast_2d(np.cov(X.T)))
    return lambda u, v: metric(u, v, **options)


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
