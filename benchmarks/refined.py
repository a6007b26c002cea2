"""The figures of docs/refined.md: the error of refined MDRL beside those of MDRL and of exact labels only.

    python -m benchmarks.refined [FOLDER]

FOLDER holds data that people labelled, as for benchmarks.real_labels.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.real_labels import read
from benchmarks.simulated_labels import FRESH_SEEDS, blurred, discounted
from benchmarks.tables import verdict
from core import Mass, load_dataset, mdrl, mdrl_report
from core.belief.mass import widen
from core.data import OFFLINE, standardise, subsample
from core.rich_labels import blur
from core.rich_labels.metrics import Distances
from core.rich_labels.noise import noise_draws, noised_rows

MOST_ROWS = 800
SMALLEST_CLASS = 10
DRAWS = 3
# The kind of noise, its level, the share of wrong labels, and the target for the ratio of errors.
CASES = [
    ("imprecision", 0.3, 0, None),
    ("imprecision", 0.5, 0, 0.4),
    ("imprecision", 0.7, 0, 0.4),
    ("imprecision", 0.9, 0, None),
    ("border", 0.3, 0, None),
    ("border", 0.5, 0, None),
    ("border", 0.7, 0, None),
    ("ignorance", 0.5, 0, None),
    ("ignorance", 0.9, 0, None),
    ("imprecision", 0.5, 0.1, None),
    ("imprecision", 0.5, 0.3, None),
    ("discount", 0.2, 0, None),
    ("discount", 0.5, 0, None),
    ("discount", 0.8, 0, None),
    ("discount", 0.5, 0.1, None),
    ("discount", 0.5, 0.3, None),
]


def errors(X, labels, y):
    """Each method's distance from the truth in percent, averaged over the classes that are large enough."""
    sizes = pd.Series(y).value_counts()
    truth = mdrl(X, y)[sizes.index[sizes >= SMALLEST_CLASS]]
    estimates = mdrl_report(X, labels, refined=True).loc[truth.index, ["mdrl", "refined", "exact_only"]]
    found = 100 * (estimates.div(truth, axis=0) - 1).abs().mean()
    return {**found, "gaps": 100 * estimates.exact_only.isna().mean()}


def blur_borders(X, codes, level, rng):
    draw = next(noise_draws("border", Distances(np.asarray(X), "euclidean"), codes, rng))
    m = codes.max() + 1
    added = np.eye(m, dtype=bool)[(codes + draw.shift) % m]
    added[draw.rank >= noised_rows(level, len(codes))] = False
    return widen(Mass.from_labels(codes, range(m)), added)


def noised_errors(data, noise, vague, wrong):
    X = standardise(data.X)
    codes, classes = pd.factorize(data.y)
    found = []
    for seed in range(DRAWS):
        rng = np.random.default_rng(seed)
        others = (codes + rng.integers(1, len(classes), len(codes))) % len(classes)
        stated = np.where(rng.random(len(codes)) < wrong, others, codes)
        hard = Mass.from_labels(stated, range(len(classes)))
        if noise == "border":
            labels = blur_borders(X, codes, vague, rng)
        else:
            labels = hard.discount(vague) if noise == "discount" else blur(hard, vague, noise, rng)
        found.append(errors(X, labels, codes))
    return pd.DataFrame(found).mean()


def show(title, table, target):
    ratio = table.refined.mean() / table.mdrl.mean()
    goal = f" (target {target}: {verdict(ratio <= target)})" if target else ""
    loss = table.refined - table.mdrl
    print(
        f"{title}: MDRL {table.mdrl.mean():.1f}%, refined {table.refined.mean():.1f}%, ratio {ratio:.2f}{goal}; "
        f"exact only {table.exact_only.mean():.1f}%, undefined for {table.gaps.mean():.1f}% of the classes; "
        f"over 2 points worse on {(loss > 2).sum()} of {len(loss)}, at worst {loss.max():.1f} on {loss.idxmax()}",
        flush=True,
    )


def show_real(folder):
    folders = sorted(path.parent for name in ("features.csv", "X.csv") for path in folder.glob(f"*/{name}"))
    datasets = {path.name: read(path) for path in folders}
    for title, scale in [("as they are", np.asarray), ("standardised", standardise)]:
        table = pd.DataFrame({name: errors(scale(data.X), data.labels, data.y) for name, data in datasets.items()}).T
        show(f"Real labels, features {title}", table, 0.55)
        print(table.round(1).to_string())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    folder = parser.parse_args().folder
    datasets = {name: subsample(load_dataset(name), MOST_ROWS) for name in OFFLINE}
    tables = {}
    for noise, vague, wrong, target in CASES:
        table = pd.DataFrame({name: noised_errors(data, noise, vague, wrong) for name, data in datasets.items()}).T
        show(f"{noise} {vague:.0%}, wrong {wrong:.0%}", table, target)
        tables[f"{noise} {vague} {wrong}"] = table
    show("All kinds of noise", pd.concat(tables), None)
    for simulate in (blurred, discounted):
        show(f"Simulated, {simulate.__name__}", pd.DataFrame(errors(*simulate(seed)) for seed in FRESH_SEEDS), None)
    if folder:
        show_real(folder)


if __name__ == "__main__":
    main()
