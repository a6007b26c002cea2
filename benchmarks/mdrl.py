"""Euclidean MDRL of five classes against SciPy's `pdist` and scikit-learn's `pairwise_distances_chunked`."""

from functools import partial

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.metrics import pairwise_distances_chunked

from benchmarks import parser, rounds, rows
from benchmarks.tables import header, megabytes, within
from benchmarks.timing import peak_megabytes, timed
from core import Mass, mdrl

CLASSES = 5
CHUNK_MEGABYTES = (128, 1024)  # the second is scikit-learn's default; which is faster depends on the shape

rng = np.random.default_rng(0)


def by_pdist(X):
    return pdist(X).mean()


def by_chunks(X, chunk_megabytes=None):
    sums = pairwise_distances_chunked(X, reduce_func=lambda chunk, _: chunk.sum(axis=1), working_memory=chunk_megabytes)
    return sum(part.sum() for part in sums) / (len(X) * (len(X) - 1))


def speed(count, features, target, repeats):
    X = rng.normal(size=(count, features))
    masses = rng.dirichlet(np.ones(2**CLASSES - 1), count)
    work = partial(mdrl, X, Mass.from_powerset(np.c_[np.zeros(count), masses], range(CLASSES)))
    memory = megabytes(peak_megabytes(work), 300)
    peers = [partial(by_pdist, X), *(partial(by_chunks, X, size) for size in CHUNK_MEGABYTES)]
    ours, scipy, *chunked = timed([work, *peers], repeats)
    sklearn = min(chunked, key=lambda times: times.median)
    for name, peer, share in [("`pdist`", scipy, target), ("scikit-learn", sklearn, 1)]:
        processor = f"{ours.processor.median / peer.processor.median:.2f}×"
        within(f"{count:,} × {features}, against {name}", ours, peer, share, [processor, memory])


def tight_clusters(count, features, clusters, repeats):
    """Each class is a tight cluster, whose pairs a matrix product gets wrong."""
    y = np.arange(count) % clusters
    X = 1e6 * rng.normal(size=(clusters, features))[y] + 1e-3 * rng.normal(size=(count, features))
    work = partial(mdrl, X, y)
    exact = by_pdist(X[y == 0])
    error, peer_error = abs(work()[0] / exact - 1), abs(by_chunks(X[y == 0]) / exact - 1)
    more = [f"{error:.0e}", f"{peer_error:.0e}", megabytes(peak_megabytes(work), 300)]
    within(f"{clusters} tight clusters", *timed([work, partial(by_pdist, X)], repeats), more=more)
    assert error < 1e-9, "MDRL lost digits."


def main():
    options = parser(__doc__, repeats=3).parse_args()
    header("In processor time", "Memory", ours="MDRL")
    speed(rows(20_000, options), 8, 0.4, rounds(options))
    speed(rows(5000, options), 512, 0.15, rounds(options))
    header("MDRL's error", "scikit-learn's error", "Memory", ours="MDRL", peer="`pdist`")
    for clusters in (2, 20):
        tight_clusters(rows(2000, options), 512, clusters, rounds(options))


if __name__ == "__main__":
    main()
