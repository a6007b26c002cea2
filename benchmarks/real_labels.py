"""The tables of docs/study.md: the step Evaluate, with and without our extensions, on data that people labelled.

    python -m benchmarks.real_labels FOLDER

Each subfolder of FOLDER is a dataset: the credal layout, or answers.csv and features.csv with certainties up to 7.
"""

import argparse
from pathlib import Path

import pandas as pd

from core import read_answers, read_credal
from core.evaluation import PLAIN, Plan, evaluate, summary

SEEDS = range(10)
CERTAINTY_SCALE = 7
SCORES = {"accuracy": "Accuracy", "u65": "u65", "coverage": "Coverage", "size": "Set size"}


def read(folder):
    if (folder / "answers.csv").exists():
        return read_answers(folder / "answers.csv", folder / "features.csv", scale=CERTAINTY_SCALE)
    return read_credal(folder)


def mean_over_seeds(data, **settings):
    tables = [summary(evaluate(data, Plan(seed=seed, **settings))) for seed in SEEDS]
    return pd.concat(tables).groupby("method", sort=False).mean()


def show(datasets, standardise):
    print(f"\n{'Standardised in each fold' if standardise else 'Features as they are'}\n")
    print(f"| Data | Method | {' | '.join(SCORES.values())} |\n|---|---|{'---:|' * len(SCORES)}")
    for name, data in datasets.items():
        for method, row in mean_over_seeds(data, standardise=standardise).iterrows():
            cells = [f"{row[score]:.2f} ± {row[f'{score}_sd']:.2f}" for score in SCORES]
            print(f"| {name} | {method} | {' | '.join(cells)} |", flush=True)


def show_extensions(datasets):
    plans = {"As they are": {}, "Refined": {"refine": True}, "Refined, 90% asked": {"refine": True, "coverage": 0.9}}
    print("\nu65 (coverage, set size), with the features as they are\n")
    print(f"| Data | Method | {' | '.join(plans)} |\n|---|---|{'---:|' * len(plans)}")
    for name, data in datasets.items():
        means = [mean_over_seeds(data, standardise=False, familiar=True, **plan) for plan in plans.values()]
        for method in means[0].index.drop(PLAIN):
            cells = ["{u65:.2f} ({coverage:.2f}, {size:.1f})".format(**table.loc[method]) for table in means]
            print(f"| {name} | {method} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folders = sorted(path for path in parser.parse_args().folder.iterdir() if path.is_dir())
    datasets = {folder.name: read(folder) for folder in folders}
    for name, data in datasets.items():
        print(f"{name}: {len(data.X)} rows, {data.X.shape[1]} features, {len(data.labels.frame)} classes")
    for standardise in (True, False):
        show(datasets, standardise)
    show_extensions(datasets)


if __name__ == "__main__":
    main()
