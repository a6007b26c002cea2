"""A table of docs/evaluation.md: evaluate, on data that people labelled.

    python -m benchmarks.real_labels FOLDER

Each subfolder of FOLDER is a dataset: the credal layout, or answers.csv and features.csv with certainties up to 7.
"""

import argparse
from pathlib import Path

import pandas as pd

from core import evaluate, read_answers, read_credal

SEEDS = range(10)
CERTAINTY_SCALE = 7
COLUMNS = {"No setting": {}, "`coverage=0.9`": {"coverage": 0.9}, "`refine=False`": {"refine": False}}


def read(folder):
    if (folder / "answers.csv").exists():
        return read_answers(folder / "answers.csv", folder / "features.csv", scale=CERTAINTY_SCALE)
    return read_credal(folder)


def mean_over_seeds(data, **settings):
    tables = [evaluate(data, random_state=seed, **settings).scores for seed in SEEDS]
    return pd.concat(tables).groupby("method", sort=False).mean()


def show(datasets):
    print("\nThe accuracy with no setting, then u65 (coverage, set size)\n")
    print(f"| Data | Method | Accuracy | {' | '.join(COLUMNS)} |\n|---|---|---:|{'---:|' * len(COLUMNS)}")
    for name, data in datasets.items():
        means = [mean_over_seeds(data, **settings) for settings in COLUMNS.values()]
        for method, row in means[0].iterrows():
            cells = ["{u65:.2f} ({coverage:.2f}, {size:.1f})".format(**table.loc[method]) for table in means]
            print(f"| {name} | {method} | {row.accuracy:.2f} ± {row.accuracy_sd:.2f} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folders = sorted(path for path in parser.parse_args().folder.iterdir() if path.is_dir())
    datasets = {folder.name: read(folder) for folder in folders}
    for name, data in datasets.items():
        print(f"{name}: {len(data.X)} rows, {data.X.shape[1]} features, {len(data.labels.frame)} classes")
    show(datasets)


if __name__ == "__main__":
    main()
