"""Euclidean MDRL of five classes against SciPy's `pdist` and scikit-learn's `pairwise_distances_chunked`."""

import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.metrics import pairwise_distances_chunked

from benchmarks import verdict, within
from core import Mass, mdrl

CLASSES = 5
CHUNK_MEGABYTES = (128, 1024)  # the second is scikit-learn's default; which is faster depends on the shape

rng = np.random.default_rng(0)


def timed(work, repeats):
    """The median time on the clock, and the median processor time over all threads."""
    times = []
    for _ in range(repeats):
        clock, processor = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - clock, time.process_time() - processor))
    return np.median(times, axis=0)


def by_pdist(X):
    return pdist(X).mean()


def by_chunks(X, megabytes=None):
    sums = pairwise_distances_chunked(X, reduce_func=lambda chunk, _: chunk.sum(axis=1), working_memory=megabytes)
    return sum(part.sum() for part in sums) / (len(X) * (len(X) - 1))


def print_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"  peak memory beyond the data: {peak:.0f} MB (target 300: {verdict(peak < 300)})")


def speed(rows, features, target):
    X = rng.normal(size=(rows, features))
    masses = rng.dirichlet(np.ones(2**CLASSES - 1), rows)
    work = partial(mdrl, X, Mass.from_powerset(np.c_[np.zeros(rows), masses], range(CLASSES)))
    print(f"{rows:,} rows × {features}")
    print_memory(work)
    clock, processor = timed(work, 3)
    chunked = np.min([timed(partial(by_chunks, X, megabytes), 1) for megabytes in CHUNK_MEGABYTES], axis=0)
    peers = [("pdist", timed(partial(by_pdist, X), 1), target), ("pairwise_distances_chunked", chunked, 1)]
    for name, (peer_clock, peer_processor), share in peers:
        within(f"  against {name}", clock, peer_clock, share)
        print(f"    {processor / peer_processor:.2f}× the processor time")


def tight_clusters(rows, features, count):
    """Each class is one of `count` tight clusters, whose pairs a matrix product gets wrong."""
    y = rng.integers(count, size=rows)
    X = 1e6 * rng.normal(size=(count, features))[y] + 1e-3 * rng.normal(size=(rows, features))
    work = partial(mdrl, X, y)
    print(f"{rows:,} rows × {features} in {count} tight clusters")
    print_memory(work)
    print(f"  against pdist: {timed(work, 1)[0] / timed(partial(by_pdist, X), 1)[0]:.2f}× the time")
    exact = by_pdist(X[y == 0])
    error, peer_error = abs(work()[0] / exact - 1), abs(by_chunks(X[y == 0]) / exact - 1)
    print(f"  relative error of one class: {error:.0e} (target 1e-9: {verdict(error < 1e-9)})")
    print(f"  that of pairwise_distances_chunked: {peer_error:.0e}")


if __name__ == "__main__":
    speed(20_000, 8, 0.5)
    speed(5_000, 512, 0.15)
    tight_clusters(2_000, 512, 2)
    tight_clusters(2_000, 512, 20)
