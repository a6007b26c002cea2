"""The sets of with_coverage beside those of crepes, on the same fitted model and the same held-out rows.

python -m benchmarks.coverage
"""

import numpy as np
import pandas as pd
from crepes import WrapClassifier
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier, EvidentialKNN, load_dataset, set_scores, with_coverage

COVERAGE = 0.9
SPLITS = 20
MODELS = {"Cautious": CautiousClassifier, "Evidential": EvidentialKNN}


def datasets():
    yield "simulated", *make_classification(600, 8, n_informative=5, n_classes=6, random_state=0)
    for name in ("glass", "ecoli", "pima", "wine"):
        data = load_dataset(name)
        yield name, data.X.to_numpy(), pd.factorize(data.y)[0]


def one_split(model, X, y, seed):
    train, rest = train_test_split(np.arange(len(y)), train_size=0.5, stratify=y, random_state=seed)
    held, test = train_test_split(rest, train_size=0.5, random_state=seed)
    fitted = make_pipeline(StandardScaler(), model()).fit(X[train], y[train])
    peer = WrapClassifier(fitted)
    peer.calibrate(X[held], y[held], seed=seed)
    theirs = peer.predict_p(X[test], seed=seed) >= 1 - COVERAGE
    filled = theirs.copy()
    empty = ~theirs.any(axis=1)
    filled[empty, fitted.predict(X[test])[empty]] = True
    ours = with_coverage(fitted, X[held], y[held], COVERAGE).predict_set(X[test])
    scores = [set_scores(y[test], sets, fitted.classes_) for sets in (ours[:, :-1], theirs, filled)]
    return [[each["coverage"], each["size"]] for each in scores]


def main():
    print("| Data | Model | `with_coverage` | crepes | crepes, no set empty |\n|---|---|---:|---:|---:|")
    for name, X, y in datasets():
        for title, model in MODELS.items():
            means = np.mean([one_split(model, X, y, seed) for seed in range(SPLITS)], axis=0)
            cells = [f"{size:.2f} ({coverage:.2f})" for coverage, size in means]
            print(f"| {name} | {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
