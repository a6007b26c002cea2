"""Weighted means of pairwise distances, in tiles, so that no N × N array is ever held."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import product
from threading import Event

import numpy as np

from ..belief.set_pairs import spans
from ..interruption import checkpoint
from .blas import one_blas_thread
from .euclidean import EuclideanTiles
from .metrics import Distances

Progress = Callable[[float], object]

_TILE = 256  # a tile of distances stays in the processor's cache
_FUNCTION_TILE = 64  # a metric written in Python takes far longer over a tile
_MOST_THREADS = 4
_WEIGHTS_AT_ONCE = 3_000_000  # each strip in progress holds as many sums
_SECONDS_BETWEEN_CHECKPOINTS = 0.05


def weighted_sums(
    distances: Distances, weights: np.ndarray, progress: Progress | None = None, *, mirrored: bool = True
) -> np.ndarray:
    """D @ weights, where each distance serves both of its rows. Unless ``mirrored``, it serves only the later one."""
    size = _TILE if isinstance(distances.metric, str) else _FUNCTION_TILE
    tiles, blocks, abandoned = list(spans(len(weights), size)), _fastest_blocks(distances), Event()

    def strip(rows: slice, weights: np.ndarray) -> np.ndarray:
        """What the pairs between these rows and all earlier ones add."""
        added = np.zeros(weights[: rows.stop].shape)
        with one_blas_thread(), np.errstate(invalid="ignore", over="ignore"):
            for columns in spans(rows.stop, size):
                if abandoned.is_set():
                    break
                block = blocks(rows, columns)
                if columns == rows:
                    block = np.tril(block, -1)
                added[rows] += block @ weights[columns]
                if mirrored:
                    added[columns] += block.T @ weights[rows]
        return added

    # NumPy and SciPy release the interpreter's lock, so threads share the work. Adding the strips in
    # order keeps the result the same on any number of cores.
    workers = min(os.cpu_count() or 1, _MOST_THREADS)
    sums, passes = np.zeros(weights.shape), list(spans(weights.shape[1], _WEIGHTS_AT_ONCE // max(len(weights), 1)))
    # Some libraries have one setting of their threads for the process, and others one for each thread.
    with one_blas_thread(), ThreadPoolExecutor(workers) as threads:
        try:
            for (done, classes), group in product(enumerate(passes), spans(len(tiles), 2 * workers)):
                for task in [threads.submit(strip, rows, weights[:, classes]) for rows in tiles[group]]:
                    added = _await(task)
                    sums[: len(added), classes] += added
                distances.require_finite(sums[:, classes])
                if progress:
                    progress((done + min(1.0, group.stop / len(tiles)) ** 2) / len(passes))
        finally:
            abandoned.set()
    return sums


def _fastest_blocks(distances: Distances) -> Callable[[slice, slice], np.ndarray]:
    """Matrix products for Euclidean distances, where they pay."""
    if callable(distances.metric):
        return distances.both_ways
    if distances.metric == "euclidean" and len(distances) > _TILE:
        tiles = EuclideanTiles(distances.X)
        if tiles.saves_time():
            return lambda rows, columns: distances.in_units(tiles.block(rows, columns))
    return distances.between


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
    half_totals = np.einsum("nk,nk->k", weights, weighted_sums(distances, weights, mirrored=False))
    distances.require_finite(half_totals)
    return ratio(half_totals, pair_weight(weights) / 2)
