"""The tables of docs/novelty.md: every method on the built-in datasets."""

import pandas as pd

from core import CautiousClassifier, compare_novelty, load_dataset
from core.data import OFFLINE
from core.evaluation import METHODS

SHARE = 0.05
COLUMNS = ["detection", "novel_u65", "false_alarm", "coverage", "size", "u65"]
RATES = ["detection", "false_alarm"]


def means(cases, model=None, **options):
    """By case and method. A case has a name, a dataset, and the class to hide, or None for outliers."""
    tables = [compare_novelty(data.X, data.y, hidden, model, shares=[SHARE], **options) for _, data, hidden in cases]
    table = pd.concat(tables, keys=[name for name, *_ in cases], names=["case"])
    return table.groupby(["case", "method"], sort=False)[COLUMNS].mean()


def overall(table):
    return table.groupby("method", sort=False).mean().rename(METHODS)


def cf2(table):
    return table.xs("cf2", level="method")


def show(title, table):
    table = pd.concat([table, table.mean().to_frame("Mean").T]) if table.index.name == "case" else table
    print(f"\n{title}\n\n| | {' | '.join(table)} |\n|---|{'---:|' * table.shape[1]}")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |", flush=True)


def main():
    datasets = [load_dataset(name) for name in OFFLINE]
    digits = load_dataset("digits")
    many = [data for data in datasets if len(data.labels.frame) > 2]
    hidden_digits = [(digit, digits, digit) for digit in digits.labels.frame]
    hidden = [(data.name, data, label) for data in many for label in data.labels.frame]
    outliers = [(data.name, data, None) for data in datasets]
    ensemble = CautiousClassifier(conformity="ensemble")

    by_digit = means(hidden_digits)
    show("A hidden digit, Cf2", cf2(by_digit)[RATES])
    show("A hidden digit", overall(by_digit))
    by_default = means(hidden)
    show("A hidden class", overall(by_default))
    show("A hidden class, Cf2", cf2(by_default)[RATES])
    show("Outliers", overall(means(outliers)))
    by_ensemble = means(hidden, ensemble)
    show("A hidden class, the ensemble", overall(by_ensemble))
    show("A hidden class, Cf2 with the ensemble", cf2(by_ensemble)[RATES])
    show("A hidden class, Cf2 on standardised features", cf2(means(hidden, scaling="standard"))[RATES])
    for title, options in {"with the ensemble": {"model": ensemble}, "standardised": {"scaling": "standard"}}.items():
        show(f"A hidden digit, Cf2 {title}, one split", cf2(means(hidden_digits, splits=1, **options))[RATES])
    u65 = {name: cf2(means(outliers, CautiousClassifier(name), splits=3)).u65 for name in ["neighbours", "forest"]}
    show("u65 of Cf2 on ordinary points, three splits", pd.DataFrame(u65))


if __name__ == "__main__":
    main()
