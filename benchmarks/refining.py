"""`refine_labels` against its neighbour search alone, and `refined_mdrl` against `mdrl`."""

from functools import partial

import numpy as np
from scipy.spatial import KDTree

from benchmarks import parser, rounds, rows
from benchmarks.tables import header, megabytes, within
from benchmarks.timing import peak_megabytes, timed
from core import Mass, mdrl, refine_labels, refined_mdrl
from core.rich_labels import blur

CLASSES, NEIGHBOURS = 5, 10
GAP = 1.5  # classes lie apart, or the guard would end the work early


def search(X, _labels):
    KDTree(X, leafsize=32).query(X, 1 + NEIGHBOURS, workers=-1)


def compare(ours, peer, count, features, repeats):
    rng = np.random.default_rng(0)
    y = rng.integers(CLASSES, size=count)
    X = rng.normal(size=(count, features)) + GAP * rng.normal(size=(CLASSES, features))[y]
    labels = blur(Mass.from_labels(y), 0.5)
    works = partial(ours, X, labels), partial(peer, X, labels)
    memory = megabytes(peak_megabytes(works[0]), 300)
    within(f"`{ours.__name__}` of {count:,} × {features:,}", *timed(works, repeats), 3, [memory])


def main():
    options = parser(__doc__, repeats=3).parse_args()
    header("Memory")
    compare(refine_labels, search, rows(100_000, options), 8, rounds(options))
    compare(refined_mdrl, mdrl, rows(20_000, options), 8, rounds(options))
    compare(refined_mdrl, mdrl, rows(2000, options), 2000, rounds(options))


if __name__ == "__main__":
    main()
