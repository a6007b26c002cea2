"""Weighted means of pairwise distances, in tiles, so that no N × N array is ever held."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from ..belief.checks import as_numbers
from ..errors import InputError
from ..interruption import checkpoint

Metric = str | Callable[[np.ndarray, np.ndarray], float]
Progress = Callable[[float], Any]

_TILE = 256  # a tile of distances stays in the processor's cache
_MOST_THREADS = 4
_SECONDS_BETWEEN_CHECKPOINTS = 0.05


def as_points(X: Any) -> np.ndarray:
    points = as_numbers(X, "X")
    if points.ndim != 2 or not points.shape[1]:
        raise InputError(f"X must have one row a sample and one column a feature, not the shape {points.shape}.")
    return np.ascontiguousarray(points)


class Distances:
    """Any block of the distance matrix of X under a SciPy metric, with zeros on the diagonal."""

    def __init__(self, X: np.ndarray, metric: Metric) -> None:
        if not (isinstance(metric, str) or callable(metric)):
            raise InputError(f"The metric must be a SciPy metric's name or a function, not {metric!r}.")
        self.X, self.metric = X, metric
        self.options: dict[str, np.ndarray] = {}
        # SciPy would estimate these two metrics' parameters anew from each block.
        name = metric.lower() if isinstance(metric, str) else None
        if len(X) > 1 and name in ("seuclidean", "se", "s"):
            self.options["V"] = np.where(np.ptp(X, axis=0) > 0, X.var(axis=0, ddof=1), 1.0)
        elif len(X) > 1 and name in ("mahalanobis", "mahal", "mah"):
            spread = X.std(axis=0, ddof=1)
            if not spread.all() or np.linalg.matrix_rank((X - X.mean(axis=0)) / spread) < X.shape[1]:
                raise InputError(
                    "The Mahalanobis distance is undefined here: a feature is constant or a "
                    "combination of the others, or there are too few rows."
                )
            self.options["VI"] = np.linalg.inv(np.atleast_2d(np.cov(X.T)))

    def block(self, rows: slice, columns: slice) -> np.ndarray:
        block = cdist(self.X[rows], self.X[columns], self.metric, **self.options)
        diagonal = np.arange(max(rows.start, columns.start), min(rows.stop, columns.stop, len(self.X)))
        block[diagonal - rows.start, diagonal - columns.start] = 0
        return block

    def require_finite(self, sums: np.ndarray) -> None:
        if not np.isfinite(sums).all():
            raise InputError(
                f"The {self.metric} distance is NaN or infinite between some rows. Cosine is undefined "
                "for a row of zeros, and correlation for a constant row; huge values overflow."
            )


def spans(n: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, n, size))


def weighted_sums(distances: Distances, weights: np.ndarray, progress: Progress | None = None) -> np.ndarray:
    """D @ weights. Each distance is computed once, and serves both of its rows and all the columns."""
    tiles = list(spans(len(weights), _TILE))
    abandoned = Event()

    def strip(rows: slice) -> np.ndarray:
        """What the pairs between these rows and all earlier ones add."""
        added = np.zeros(weights[: rows.stop].shape)
        with np.errstate(invalid="ignore"):
            for columns in spans(rows.stop, _TILE):
                if abandoned.is_set():
                    break
                block = distances.block(rows, columns)
                added[rows] += block @ weights[columns]
                if columns != rows:
                    added[columns] += block.T @ weights[rows]
        return added

    sums = np.zeros(weights.shape)
    # SciPy releases the interpreter's lock, so threads share the work. Adding the strips in
    # order keeps the result the same on any number of cores.
    workers = min(os.cpu_count() or 1, _MOST_THREADS)
    with ThreadPoolExecutor(workers) as threads:
        try:
            for group in spans(len(tiles), 2 * workers):
                for task in [threads.submit(strip, rows) for rows in tiles[group]]:
                    added = _await(task)
                    sums[: len(added)] += added
                distances.require_finite(sums)
                if progress:
                    progress(min(1.0, group.stop / len(tiles)) ** 2)
        finally:
            abandoned.set()
    return sums


def _await(task: Future[np.ndarray]) -> np.ndarray:
    """The task's result. Checkpoints belong to the calling thread, which passes them while it waits."""
    checkpoint()
    while wait([task], _SECONDS_BETWEEN_CHECKPOINTS).not_done:
        checkpoint()
    return task.result()


def pair_weight(weights: np.ndarray) -> np.ndarray:
    """(Σw)² − Σw² of each column, summed over pairs so that nothing cancels."""
    return 2 * np.einsum("nk,nk->k", weights[1:], np.cumsum(weights, axis=0)[:-1])


def ratio(total: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """total / weight, and NaN where no pair has any weight."""
    return np.divide(total, weight, out=np.full(np.shape(total), np.nan), where=weight > 0)


def weighted_means(distances: Distances, weights: np.ndarray) -> np.ndarray:
    """For each column of weights, the mean distance in which the pair (i, j) counts w_i w_j."""
    return ratio(np.einsum("nk,nk->k", weights, weighted_sums(distances, weights)), pair_weight(weights))
