"""Finding wrong labels: review_labels beside cleanlab and the least sure labels, on the same labels.

    python -m benchmarks.review [FOLDER]

FOLDER holds data that people labelled, as for benchmarks.real_labels.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from cleanlab.rank import get_label_quality_scores
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from benchmarks.real_labels import read
from benchmarks.simulated_labels import FRESH_SEEDS, blurred, crowd_labelled, hesitant
from core import AutoScaler, Mass, load_dataset, review_labels
from core.data.builtin import OFFLINE
from core.evaluation import SUSPECT, least_sure

PEERS = {"cleanlab, k-NN": KNeighborsClassifier(15), "cleanlab, logistic": LogisticRegression(max_iter=300)}


def by_cleanlab(model, X, given):
    given = np.unique(given, return_inverse=True)[1]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # of classes with fewer rows than folds
        chances = cross_val_predict(make_pipeline(AutoScaler(), model), X, given, cv=folds, method="predict_proba")
    return 1 - get_label_quality_scores(given, chances)


def measure(X, labels, truth):
    given = labels.pignistic().argmax(axis=1)
    wrong, ours = given != truth, review_labels(X, labels).suspicion.sort_index().to_numpy()
    shares = {"Wrong": wrong.mean(), "Listed": (ours > SUSPECT).mean()}
    if not wrong.any():
        return shares
    peers = {name: by_cleanlab(model, X, given) for name, model in PEERS.items()}
    suspicions = {"Least sure": least_sure(labels), **peers, "`review_labels`": ours}
    precisions = {name: average_precision_score(wrong, each.round(12)) for name, each in suspicions.items()}
    return {**precisions, **shares, "Wrong and listed": (ours[wrong] > SUSPECT).mean()}


def arrays(data):
    return data.X.to_numpy(), data.labels, pd.Index(data.labels.frame).get_indexer(data.y)


def flipped(X, labels, truth):
    rng, n_classes = np.random.default_rng(FRESH_SEEDS[0]), len(labels.frame)
    others = (truth + rng.integers(1, n_classes, len(truth))) % n_classes
    return X, Mass.from_labels(np.where(rng.random(len(truth)) < 0.1, others, truth), range(n_classes)), truth


def shuffled(X, labels, truth):
    return np.random.default_rng(FRESH_SEEDS[0]).permutation(X), labels, truth


def groups(folder):
    simulated = [draw(seed) for draw in (crowd_labelled, hesitant, blurred) for seed in FRESH_SEEDS[:15]]
    built_in = [arrays(load_dataset(name)) for name in (*OFFLINE, "digits")]
    yield "Simulated rich labels", simulated
    yield "Simulated, features shuffled", [shuffled(*each) for each in simulated]
    yield "Built-in sets, a tenth flipped", [flipped(*each) for each in built_in]
    yield "Built-in sets, as they are", built_in
    if folder:
        real = {path.name: arrays(read(path)) for path in sorted(folder.iterdir()) if path.is_dir()}
        yield from ((name, [each]) for name, each in real.items())
        yield "Real rich labels", real.values()
        yield "Real, features shuffled", [shuffled(*each) for each in real.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    means = {
        f"{name} ({len(cases)})": pd.DataFrame([measure(*each) for each in cases]).mean()
        for name, cases in groups(parser.parse_args().folder)
    }
    print("The average precision of four methods, then shares of the rows, and of the wrong ones\n")
    print(pd.DataFrame(means.values(), list(means)).round(3).to_string())


if __name__ == "__main__":
    main()
