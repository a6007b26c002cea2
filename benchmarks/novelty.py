"""The tables of docs/novelty.md: every method on the built-in datasets, by default and as recommended."""

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from core import CautiousClassifier, load_dataset
from core.atypicality import SCORES
from core.data.builtin import OFFLINE, TITLES
from core.evaluation import METHODS, novelty

SHARE = 0.05
SPLITS = 10
COLUMNS = ["detection", "novel_u65", "false_alarm", "coverage", "size", "u65"]
RECOMMENDED = {"conformity": "ensemble", "calibration": "decision"}
HALFWAY = [{"calibration": "decision"}, {"conformity": "ensemble"}]
RANKED = ["distance", "mahalanobis", "ensemble"]


def trials(data, hide, settings, splits=SPLITS):
    """Every split, with each class hidden in turn or with outliers."""
    model = CautiousClassifier(**settings)
    for hidden in data.labels.frame if hide else [None]:
        yield from novelty.trials(data.X, data.y, hidden, model, [SHARE], splits, 0, same_score=True)


def means(datasets, hide, settings, splits=SPLITS):
    """By dataset and method."""
    tables = {}
    for name, data in datasets.items():
        scores = pd.concat(map(novelty.scored, trials(data, hide, settings, splits)))
        tables[name] = scores.groupby("method", sort=False)[COLUMNS].mean()
    return pd.concat(tables, names=["dataset"])


def aurocs(data):
    """How well each score's strangeness ranks a hidden class above the known ones."""
    found = []
    for trial in trials(data, True, {}):
        models = (CautiousClassifier(conformity=score).fit(trial.training, trial.training_classes) for score in RANKED)
        found.append([roc_auc_score(trial.novel, model.strangeness(trial.points)) for model in models])
    return pd.Series(np.mean(found, axis=0), [SCORES[score].name for score in RANKED])


def overall(table):
    return table.groupby("method", sort=False).mean().rename(METHODS)


def show(title, table):
    print(f"\n{title}\n\n| | {' | '.join(table)} |\n|---|{'---:|' * table.shape[1]}")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |", flush=True)


def compare_forest(datasets, many):
    """Cf2 on a forest beside Cf2 on the nearest neighbours, with three splits since forests are slow."""
    u65, hidden = {}, {}
    for evidence in ["neighbours", "forest"]:
        scores = means(datasets, False, {"evidence": evidence}, splits=3)
        u65[evidence] = scores.xs("cf2", level="method").u65
        u65[f"{evidence} alone"] = scores.xs("idm", level="method").u65
        hidden[evidence] = overall(means(many, True, {"evidence": evidence}, splits=3)).loc["Cf2"]
    table = pd.DataFrame(u65)
    show("u65 on ordinary points", pd.concat([table, table.mean().to_frame("Mean").T]))
    show("Cf2, a hidden class", pd.DataFrame(hidden).T)


def main():
    datasets = {TITLES[name]: load_dataset(name) for name in OFFLINE}
    many = {title: data for title, data in datasets.items() if len(data.labels.frame) > 2}
    recommended = means(many, True, RECOMMENDED)
    show(f"A hidden class, {RECOMMENDED}", overall(recommended))
    show("Cf2 by dataset", recommended.xs("cf2", level="method"))
    ranking = pd.DataFrame({name: aurocs(data) for name, data in many.items()}).T
    show("AUROC of strangeness", pd.concat([ranking, ranking.mean().to_frame("Mean").T]))
    for settings in [{}, *HALFWAY]:
        show(f"A hidden class, {settings}", overall(means(many, True, settings)))
    for settings in [RECOMMENDED, {}]:
        show(f"Outliers, {settings}", overall(means(datasets, False, settings)))
    compare_forest(datasets, many)


if __name__ == "__main__":
    main()
