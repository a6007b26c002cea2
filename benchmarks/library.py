"""The library against pybelief and scikit-learn."""

from functools import partial

import numpy as np
from pybelief import MassFunction
from sklearn.datasets import make_blobs
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import parser, rounds, rows
from benchmarks.tables import faster, header, within
from benchmarks.timing import timed
from core import CautiousClassifier, Mass, explain


def masses(count, repeats):
    frame, values = ["a", "b", "c"], np.random.default_rng(0).dirichlet(np.ones(4), count)
    by_bits = [dict(zip([1, 2, 4, 7], row, strict=True)) for row in values.tolist()]

    def ours():
        m = Mass(frame, [["a"], ["b"], ["c"], frame], values).discount(0.2)
        return m.intervals(), m.pignistic()

    def peer():
        results = []
        for row in by_bits:
            m = MassFunction(frame, row).discount(0.2)
            results.append(([(m.belief(bit), m.plausibility(bit)) for bit in (1, 2, 4)], m.pignistic()))
        return results

    assert np.allclose(ours()[1], [list(result[1].values()) for result in peer()])
    faster(f"{count:,} masses: build, discount, intervals, pignistic", *timed([ours, peer], repeats), 200)


def predictions(count, features, repeats):
    X, y = make_blobs(5000 + count, features, centers=3, cluster_std=3, random_state=0)
    train, points = (X[:5000], y[:5000]), X[5000:]
    ours, peer = CautiousClassifier().fit(*train), KNeighborsClassifier(7).fit(*train)
    times = timed([partial(ours.predict_set, points), partial(peer.predict_proba, points)], repeats)
    within(f"`predict_set` of {count:,} × {features}", *times, 2)


def explanations(count, features, classes, repeats):
    X, y = make_blobs(5000 + count, features, centers=classes, cluster_std=3, random_state=0)
    model, points = CautiousClassifier().fit(X[:5000], y[:5000]), X[5000:]
    times = timed([partial(explain, model, points), partial(model.predict_set, points)], repeats)
    within(f"`explain` of {count:,} × {features}, {classes} classes, against `predict_set`", *times, 2)


def main():
    options = parser(__doc__, repeats=3).parse_args()
    header()
    masses(rows(10_000, options), 5 * rounds(options))
    for features in (2, 8, 30):
        predictions(rows(100_000, options), features, rounds(options))
    for features, classes in ((2, 3), (30, 3), (2, 100), (30, 100)):
        explanations(rows(100_000, options), features, classes, rounds(options))


if __name__ == "__main__":
    main()
