"""The tables of docs/novelty.md: every method on every built-in dataset, with default settings."""

import numpy as np
import pandas as pd

from core import CautiousClassifier, compare_novelty, load_dataset
from core.atypicality.novelty import summarise
from core.atypicality.novelty_methods import METHODS
from core.atypicality.scores import SCORES
from core.data.builtin import OFFLINE, TITLES

SHARE = 0.05
DETECTORS = ["cf2", "cf2-trigger", "rejection", "conformal-distance"]


def means(data, hide, **settings):
    """By method and share, over the splits, and over each class hidden in turn."""
    tables = [
        summarise(compare_novelty(data.X, data.y, hidden, CautiousClassifier(**settings)))[0]
        for hidden in (data.labels.frame if hide else [None])
    ]
    return sum(tables) / len(tables)


def at_equal_false_alarms(curve):
    """Detection at 5% false alarms, interpolated. A curve that stops short keeps its last value."""
    return np.interp(SHARE, [0, *curve.false_alarm], [0, *curve.detection])


def show(title, table):
    print(f"\n{title}\n\n| | {' | '.join(table)} |\n|---|{'---:|' * table.shape[1]}")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{value:.2f}' for value in row)} |", flush=True)


def main():
    datasets = {TITLES[name]: load_dataset(name) for name in OFFLINE}
    many = {title: data for title, data in datasets.items() if len(data.labels.frame) > 2}
    for title, chosen, hide in [("A hidden class", many, True), ("Outliers", datasets, False)]:
        found = {name: means(data, hide) for name, data in chosen.items()}
        overall = (sum(found.values()) / len(found)).xs(SHARE, level="share").rename(METHODS)
        show(title, overall[["detection", "novel_u65", "false_alarm", "coverage", "size", "u65"]])
        equal = {
            name: {METHODS[key]: at_equal_false_alarms(table.loc[key]) for key in DETECTORS}
            for name, table in found.items()
        }
        show(f"{title}: detection at 5% false alarms", pd.DataFrame(equal).T)
    by_score = {
        name: {score: at_equal_false_alarms(means(data, True, conformity=score).loc["cf2"]) for score in SCORES}
        for name, data in many.items()
    }
    show("A hidden class: Cf2's detection at 5% false alarms, by score", pd.DataFrame(by_score).T)


if __name__ == "__main__":
    main()
