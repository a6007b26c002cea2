"""The accuracy of guarded labels beside cleanlab's CROWDLAB, as the features are spoiled (docs/refined.md).

    python -m benchmarks.guarded_labels [FOLDER]

FOLDER holds data that people labelled, as for benchmarks.real_labels. Without it, the crowds are simulated.
cleanlab comes with `pip install -e ".[benchmarks]"`.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.real_labels import CERTAINTY_SCALE
from benchmarks.simulated_labels import FRESH_SEEDS, blurred, crowd_labelled, discounted, hesitant
from core import read_answers, read_credal, refine_labels
from core.rich_labels import refine_if_safe

DRAWS, PEER_DRAWS = 10, 2
SPOILERS = {
    "as they are": lambda X, _: X,
    "noise × 1.5": lambda X, rng: X + 1.5 * X.std(axis=0) * rng.normal(size=X.shape),
    "noise × 3": lambda X, rng: X + 3 * X.std(axis=0) * rng.normal(size=X.shape),
    "shuffled": lambda X, rng: rng.permutation(X),
}
CLASSIFIERS = [
    *(KNeighborsClassifier(k) for k in (10, 30)),
    *(make_pipeline(StandardScaler(), LogisticRegression(C=C, max_iter=500)) for C in (0.001, 0.01, 0.1)),
    LogisticRegression(C=0.01, max_iter=500),
]


def accuracy(scores, truth):
    """In percent. Tied classes share a row."""
    is_best = scores >= scores.max(axis=1, keepdims=True) - 1e-9
    return 100 * (is_best[np.arange(len(truth)), truth] / is_best.sum(axis=1)).mean()


def ours(X, labels, truth):
    guarded, is_refined = refine_if_safe(X, labels)
    found = {"alone": labels, "unguarded": refine_labels(X, labels, guarded=False), "guarded": guarded}
    scores = {name: accuracy(mass.pignistic(), truth) for name, mass in found.items()}
    return scores | {"refines": is_refined, "loss": scores["alone"] - scores["guarded"]}


def crowdlab(X, data, answers, rng):
    """It takes no sets, so one member of each is drawn. It gets the classifier that best predicts our labels."""
    from cleanlab.multiannotator import get_label_quality_multiannotator

    frame, consensus = list(data.labels.frame), data.labels.pignistic().argmax(axis=1)
    drawn = answers.assign(answer=[frame.index(rng.choice(text.split("|"))) for text in answers.answer])
    table = drawn.pivot_table("answer", "item", "annotator", aggfunc="first").loc[list(map(str, data.items))]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    predictions = [cross_val_predict(model, X, consensus, cv=folds, method="predict_proba") for model in CLASSIFIERS]
    best = min(predictions, key=lambda found: brier_score_loss(consensus, found))
    quality = get_label_quality_multiannotator(table.reset_index(drop=True), best, verbose=False)
    return quality["label_quality"].consensus_label.to_numpy()


def real_rows(folder):
    answers = None
    if (path := folder / "answers.csv").exists():
        data = read_answers(path, folder / "features.csv", scale=CERTAINTY_SCALE, rule="learned")
        answers = pd.read_csv(path, dtype=str)
    else:
        data = read_credal(folder)
    truth = pd.Index(data.labels.frame).get_indexer(data.y)
    for features, spoil in SPOILERS.items():
        for seed in range(1 if features == "as they are" else DRAWS):
            rng = np.random.default_rng(seed)
            X = spoil(data.X.to_numpy(), rng)
            row = {"data": folder.name, "features": features, **ours(X, data.labels, truth)}
            if answers is not None and seed < PEER_DRAWS:
                row["crowdlab"] = 100 * (crowdlab(X, data, answers, rng) == truth).mean()
            yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    if folder := parser.parse_args().folder:
        folders = sorted(path.parent for name in ("features.csv", "X.csv") for path in folder.glob(f"*/{name}"))
        groups = pd.DataFrame(row for path in folders for row in real_rows(path)).groupby(["data", "features"])
        print(groups.mean().assign(worst_loss=groups.loss.max()).round(1).to_string())
        return
    for simulate in (crowd_labelled, hesitant, blurred, discounted):
        table = pd.DataFrame(ours(*simulate(seed)) for seed in FRESH_SEEDS)
        for method in ("unguarded", "guarded"):
            loss = table.alone - table[method]
            print(
                f"{simulate.__name__}, {method}: gains {-loss.mean():.1f} points, "
                f"loses over 3 on {(loss > 3).sum()} of {len(table)}, at worst {loss.max():.1f}"
            )


if __name__ == "__main__":
    main()
