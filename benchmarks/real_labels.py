"""The tables of docs/study.md: the step Evaluate, with its defaults, on data that people labelled.

    python -m benchmarks.real_labels FOLDER

Each subfolder of FOLDER is a dataset: the credal layout, or answers.csv and features.csv with certainties up to 7.
"""

import argparse
from pathlib import Path

import pandas as pd

from core import read_answers, read_credal
from core.evaluation import Plan, evaluate, summary

SEEDS = range(10)
CERTAINTY_SCALE = 7
SCORES = {"accuracy": "Accuracy", "u65": "u65", "coverage": "Coverage", "size": "Set size"}


def read(folder):
    if (folder / "answers.csv").exists():
        return read_answers(folder / "answers.csv", folder / "features.csv", scale=CERTAINTY_SCALE)
    return read_credal(folder)


def show(datasets, standardise):
    print(f"\n{'Standardised in each fold' if standardise else 'Features as they are'}\n")
    print(f"| Data | Method | {' | '.join(SCORES.values())} |\n|---|---|{'---:|' * len(SCORES)}")
    for name, data in datasets.items():
        tables = [summary(evaluate(data, Plan(standardise=standardise, seed=seed))) for seed in SEEDS]
        for method, row in pd.concat(tables).groupby("method", sort=False).mean().iterrows():
            cells = [f"{row[score]:.2f} ± {row[f'{score}_sd']:.2f}" for score in SCORES]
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


if __name__ == "__main__":
    main()
