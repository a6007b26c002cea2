"""Weighted means of pairwise distances, in tiles, so that no N × N array is ever held."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any

import numpy as np

from ..belief.checks import as_numbers
from ..belief.set_pairs import spans
from ..errors import InputError
from ..interruption import checkpoint
from .blas import one_blas_thread
from .euclidean import EuclideanTiles
from .metrics import Distances

Progress = Callable[[float], object]
Blocks = Callable[[slice, slice], np.ndarray]

_TILE = 256  # a tile of distances stays in the processor's cache
_FUNCTION_TILE = 64  # a metric written in Python takes far longer over a tile
_MOST_THREADS = 4
_WEIGHTS_AT_ONCE = 3_000_000  # each strip in progress holds as many sums
_SECONDS_BETWEEN_CHECKPOINTS = 0.05


def as_points(X: Any) -> np.ndarray:
    points = as_numbers(X, "X")
    if points.ndim != 2 or not points.shape[1]:
        raise InputError(f"X must have one row a sample and one column a feature, not the shape {points.shape}.")
    return np.ascontiguousarray(points)


def weighted_sums(distances: Distances, weights: np.ndarray, progress: Progress | None = None) -> np.ndarray:
    """D @ weights, in one pass over D unless the weights are very many."""
    return _sums(distances, weights, progress, mirrored=True)


def _sums(distances: Distances, weights: np.ndarray, progress: Progress | None, *, mirrored: bool) -> np.ndarray:
    """D @ weights if ``mirrored``. Otherwise only half of D is used, so that each pair counts once."""
    passes = list(spans(weights.shape[1], max(1, _WEIGHTS_AT_ONCE // max(len(weights), 1))))
    sums = np.zeros(weights.shape)
    blocks = _fastest_blocks(distances)
    for done, columns in enumerate(passes):
        for share in _add_sums(sums[:, columns], blocks, distances, weights[:, columns], mirrored):
            if progress:
                progress((done + share) / len(passes))
    return sums


def _fastest_blocks(distances: Distances) -> Blocks:
    """Matrix products for Euclidean distances, where they pay, and otherwise the metric itself."""
    if distances.metric != "euclidean" or len(distances.X) <= _TILE:
        return distances.both_ways
    tiles = EuclideanTiles(distances.X)
    if not tiles.saves_time():
        return distances.both_ways

    def block(rows: slice, columns: slice) -> np.ndarray:
        scaled = tiles.block(rows, columns)
        return np.ldexp(scaled, distances.exponent) if distances.exponent else scaled

    return block


def _add_sums(
    sums: np.ndarray, blocks: Blocks, distances: Distances, weights: np.ndarray, mirrored: bool
) -> Iterator[float]:
    """Add to ``sums``, yielding the share done. If ``mirrored``, each distance serves both of its rows."""
    size = _TILE if isinstance(distances.metric, str) else _FUNCTION_TILE
    tiles = list(spans(len(weights), size))
    abandoned = Event()

    def strip(rows: slice) -> np.ndarray:
        """What the pairs between these rows and all earlier ones add."""
        added = np.zeros(weights[: rows.stop].shape)
        with one_blas_thread(), np.errstate(invalid="ignore", over="ignore"):
            for columns in spans(rows.stop, size):
                if abandoned.is_set():
                    break
                block = blocks(rows, columns)
                if columns == rows and not mirrored:
                    block /= 2  # a tile on the diagonal holds each of its pairs twice
                added[rows] += block @ weights[columns]
                if columns != rows and mirrored:
                    added[columns] += block.T @ weights[rows]
        return added

    # NumPy and SciPy release the interpreter's lock, so threads share the work. Adding the strips in
    # order keeps the result the same on any number of cores.
    workers = min(os.cpu_count() or 1, _MOST_THREADS)
    with ThreadPoolExecutor(workers) as threads:
        try:
            for group in spans(len(tiles), 2 * workers):
                for task in [threads.submit(strip, rows) for rows in tiles[group]]:
                    added = _await(task)
                    sums[: len(added)] += added
                distances.require_finite(sums)
                yield min(1.0, group.stop / len(tiles)) ** 2
        finally:
            abandoned.set()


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
    half_totals = np.einsum("nk,nk->k", weights, _sums(distances, weights, None, mirrored=False))
    distances.require_finite(half_totals)
    return ratio(half_totals, pair_weight(weights) / 2)
