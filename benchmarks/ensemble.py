"""Fitting the ensemble score on either side of 15 features, where scikit-learn changes its neighbour search."""

from functools import partial

from sklearn.datasets import make_blobs

from benchmarks import parser, rounds, rows
from benchmarks.tables import header, within
from benchmarks.timing import timed
from core import CautiousClassifier

FEATURES = (14, 15, 16, 17)


def fit(X, y):
    CautiousClassifier(conformity="ensemble").fit(X, y)


def main():
    options = parser(__doc__, repeats=3).parse_args()
    count = rows(10_000, options)
    datasets = [make_blobs(count, features, centers=3, cluster_std=3, random_state=0) for features in FEATURES]
    *narrower, widest = timed([partial(fit, X, y) for X, y in datasets], rounds(options))
    header(ours="`fit`", peer=f"With {FEATURES[-1]} features")
    for features, times in zip(FEATURES[:-1], narrower, strict=True):
        within(f"{count:,} × {features}", times, widest, 1.5)


if __name__ == "__main__":
    main()
