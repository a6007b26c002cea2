"""Time and peak memory of reading a table of 10 features and 4 mass columns, against pandas, and of its MDRL."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor, wait
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks import parser, rounds, rows
from benchmarks.tables import header, megabytes, within
from benchmarks.timing import timed
from core import mdrl_report, read_table

WRITERS = {"csv": pd.DataFrame.to_csv, "parquet": pd.DataFrame.to_parquet, "xlsx": pd.DataFrame.to_excel}


def written(count, suffix, folder):
    rng = np.random.default_rng(0)
    values = np.c_[rng.normal(size=(count, 10)).round(4), rng.dirichlet(np.ones(4), count)]
    table = pd.DataFrame(values, columns=[*(f"f{k}" for k in range(10)), "m(a)", "m(b)", "m(c)", "m(*)"])
    path = Path(folder, f"{count}.{suffix}")
    WRITERS[suffix](table, path, index=False)
    return path


def answer(path):
    data = read_table(path)
    mdrl_report(data.X, data.labels)


def run(work, path):
    """Drops the result, which would otherwise be copied to the parent process."""
    work(path)


def memory(work, path, small):
    """The most MB gained, in a new process that has first done the work on a small file."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(run, work, small).result()
        process = psutil.Process(pool.submit(os.getpid).result())
        sizes, job = [process.memory_info().rss], pool.submit(run, work, path)
        while wait([job], 0.002).not_done:
            sizes.append(process.memory_info().rss)
        job.result()
        return megabytes((max(sizes) - sizes[0]) / 1e6)


# The name, the suffix, our work, the peer's, the target for their ratio, and whether 100,000 rows take minutes.
CASES = [
    ("CSV", "csv", read_table, pd.read_csv, 5, False),
    ("Parquet", "parquet", read_table, pd.read_parquet, 8, False),
    ("Excel", "xlsx", read_table, pd.read_excel, np.inf, True),
    ("CSV, then `mdrl_report`", "csv", answer, pd.read_csv, np.inf, True),
]


def main():
    flags = parser(__doc__, repeats=3)
    flags.add_argument("--full", action="store_true", help="give the slow cases 100,000 rows too")
    options = flags.parse_args()
    header("Memory", "pandas' memory", peer="pandas")
    with tempfile.TemporaryDirectory() as folder:
        for name, suffix, *works, target, is_slow in CASES:
            count = rows(10_000 if is_slow and not options.full else 100_000, options)
            path, small = written(count, suffix, folder), written(20, suffix, folder)
            times = timed([partial(work, path) for work in works], rounds(options))
            within(f"{count:,} rows of {name}", *times, target, more=[memory(work, path, small) for work in works])


if __name__ == "__main__":
    main()
