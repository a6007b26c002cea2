"""EvidentialKNN against scikit-learn's k-NN on hard labels, and its time and memory on rich ones."""

from functools import partial

import numpy as np
from sklearn.datasets import make_blobs
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import parser, rounds, rows
from benchmarks.tables import header, megabytes, within
from benchmarks.timing import peak_megabytes, timed
from core import EvidentialKNN, Mass

TRAINING, POINTS = 5000, 50_000


def blobs(n_features, n_classes, options):
    training = rows(TRAINING, options)
    X, y = make_blobs(training + rows(POINTS, options), n_features, centers=n_classes, cluster_std=3, random_state=0)
    return X[:training], y[:training], X[training:]


def answers(y, n_classes):
    """Each label gives a random certainty to its class with up to two others, and the rest to the whole frame."""
    rng = np.random.default_rng(0)
    sets = [frozenset([own, *rng.choice(n_classes, rng.integers(3))]) for own in y]
    columns = {classes: k for k, classes in enumerate(dict.fromkeys(sets))}
    values = np.eye(len(columns))[[columns[classes] for classes in sets]]
    return Mass(range(n_classes), columns, values).discount(rng.uniform(0, 0.7, len(y)))


def predictions(model, X, y, points):
    return partial(model.predict_proba, points), partial(KNeighborsClassifier(7).fit(X, y).predict_proba, points)


def hard_labels(n_features, n_classes, options):
    X, y, points = blobs(n_features, n_classes, options)
    works = predictions(EvidentialKNN().fit(X, y), X, y, points)
    within(f"Hard labels, {n_features} features", *timed(works, rounds(options)), 2, [""])


def rich_labels(n_classes, options):
    X, y, points = blobs(8, n_classes, options)
    works = predictions(EvidentialKNN().fit(X, answers(y, n_classes)), X, y, points)
    memory = megabytes(peak_megabytes(works[0]))
    within(f"Rich labels, {n_classes} classes", *timed(works, rounds(options)), more=[memory])


def large_training_set(options):
    X, y = make_blobs(rows(200_000, options), 8, centers=10, cluster_std=3, random_state=0)
    works = [partial(model.fit, X, y) for model in (EvidentialKNN(), KNeighborsClassifier())]
    within(f"`fit` on {len(X):,} × 8, hard labels", *timed(works, rounds(options)), more=[""])


def main():
    options = parser(__doc__, repeats=3).parse_args()
    header("Memory")
    for n_features, n_classes in [(2, 3), (8, 10), (30, 10)]:
        hard_labels(n_features, n_classes, options)
    for n_classes in (10, 100):
        rich_labels(n_classes, options)
    large_training_set(options)


if __name__ == "__main__":
    main()
