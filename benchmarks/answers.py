"""Time and peak memory of reading and fusing a crowd's answers, against pandas reading them."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import parser, rounds, rows
from benchmarks.reading import memory
from benchmarks.tables import header, within
from benchmarks.timing import timed
from core import read_answers

CLASSES, ANNOTATORS, ANSWERS_AN_ITEM, ACCURACY = 5, 2_000, 5, 0.7
MOST_TIMES_PANDAS = 25


def written(count, folder):
    """Every cell is a number, which is what pandas reads fastest."""
    rng = np.random.default_rng(0)
    item, turn = np.divmod(np.arange(count), ANSWERS_AN_ITEM)
    annotator = (rng.integers(ANNOTATORS, size=count)[item] + 7 * turn) % ANNOTATORS
    truth = rng.integers(CLASSES, size=count)[item]
    answer = np.where(rng.random(count) < ACCURACY, truth, rng.integers(CLASSES, size=count))
    path = Path(folder, f"{count}.csv")
    pd.DataFrame({"question": item, "worker": annotator, "answer": answer}).to_csv(path, index=False)
    return path


def main():
    options = parser(__doc__, repeats=11).parse_args()
    header("Memory", "pandas' memory", peer="pandas")
    with tempfile.TemporaryDirectory() as folder:
        count = rows(500_000, options)
        path, small = written(count, folder), written(20, folder)
        for rule in ("average", "learned"):
            works = [partial(read_answers, rule=rule), pd.read_csv]
            times = timed([partial(work, path) for work in works], rounds(options))
            within(
                f"{count:,} answers, {rule}", *times, MOST_TIMES_PANDAS, [memory(work, path, small) for work in works]
            )


if __name__ == "__main__":
    main()
