"""The library against pybelief and scikit-learn."""

import numpy as np
from pybelief import MassFunction
from sklearn.datasets import make_blobs
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import faster, seconds, within
from core import CautiousClassifier, Mass

rng = np.random.default_rng(0)


def masses():
    frame, values = ["a", "b", "c"], rng.dirichlet(np.ones(4), 10_000)
    rows = [dict(zip([1, 2, 4, 7], row, strict=True)) for row in values.tolist()]

    def ours():
        m = Mass(frame, [["a"], ["b"], ["c"], frame], values).discount(0.2)
        return m.intervals(), m.pignistic()

    def peer():
        results = []
        for row in rows:
            m = MassFunction(frame, row).discount(0.2)
            results.append(([(m.belief(bit), m.plausibility(bit)) for bit in (1, 2, 4)], m.pignistic()))
        return results

    assert np.allclose(ours()[1], [list(result[1].values()) for result in peer()])
    faster("10,000 masses, against pybelief", seconds(ours, 51), seconds(peer), 200)


def predictions():
    for features in (2, 8, 30):
        X, y = make_blobs(105_000, features, centers=3, cluster_std=3, random_state=0)
        train, points = (X[:5000], y[:5000]), X[5000:]
        ours, peer = CautiousClassifier().fit(*train), KNeighborsClassifier(7).fit(*train)
        times = [seconds(lambda f=f, x=points: f(x), 3) for f in (ours.predict_set, peer.predict_proba)]
        within(f"predict_set of 100,000 × {features}, against KNeighborsClassifier", *times, 2)


if __name__ == "__main__":
    masses()
    predictions()
