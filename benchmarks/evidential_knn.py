"""EvidentialKNN against scikit-learn's k-NN on hard labels, and its time and memory on rich ones."""

import tracemalloc

import numpy as np
from sklearn.datasets import make_blobs
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import seconds, within
from core import EvidentialKNN, Mass

TRAINING, POINTS = 5000, 50_000


def blobs(n_features, n_classes):
    X, y = make_blobs(TRAINING + POINTS, n_features, centers=n_classes, cluster_std=3, random_state=0)
    return X[:TRAINING], y[:TRAINING], X[TRAINING:]


def answers(y, n_classes):
    """Each label gives a random certainty to its class with up to two others, and the rest to the whole frame."""
    rng = np.random.default_rng(0)
    sets = [frozenset([own, *rng.choice(n_classes, rng.integers(3))]) for own in y]
    columns = {classes: k for k, classes in enumerate(dict.fromkeys(sets))}
    values = np.eye(len(columns))[[columns[classes] for classes in sets]]
    return Mass(range(n_classes), columns, values).discount(rng.uniform(0, 0.7, len(y)))


def hard_labels():
    for n_features, n_classes in [(2, 3), (8, 10), (30, 10)]:
        X, y, points = blobs(n_features, n_classes)
        models = EvidentialKNN().fit(X, y), KNeighborsClassifier(7).fit(X, y)
        times = [seconds(lambda model=model, points=points: model.predict_proba(points), 3) for model in models]
        within(f"predict_proba of {POINTS:,} × {n_features}, {n_classes} classes, against scikit-learn", *times, 2)


def rich_labels(n_classes):
    X, y, points = blobs(8, n_classes)
    labels, model = answers(y, n_classes), EvidentialKNN()
    fitting = seconds(lambda: model.fit(X, labels), 1)
    ours = seconds(lambda: model.predict_proba(points), 1)
    peer = seconds(lambda: KNeighborsClassifier(7).fit(X, y).predict_proba(points), 1)
    tracemalloc.start()
    model.predict_proba(points)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"Rich labels, {n_classes} classes: fit {fitting:.1f} s, predict_proba {ours:.1f} s", end=" ")
    print(f"({ours / peer:.1f}× scikit-learn's time on the true classes), peak memory {peak:.0f} MB", flush=True)


def large_training_set():
    X, y = make_blobs(200_000, 8, centers=10, cluster_std=3, random_state=0)
    ours, peer = (
        seconds(lambda model=model: model.fit(X, y), 1) for model in (EvidentialKNN(), KNeighborsClassifier())
    )
    print(f"fit on 200,000 × 8: {ours:.1f} s against scikit-learn's {peer:.1f} s")


if __name__ == "__main__":
    hard_labels()
    rich_labels(10)
    rich_labels(100)
    large_training_set()
