"""Time and peak memory of reading a table of 10 features and 4 mass columns, against pandas, and of its MDRL."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor, wait
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks import seconds
from core import mdrl_report, read_table

FORMATS = {
    "csv": (pd.DataFrame.to_csv, pd.read_csv),
    "parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "xlsx": (pd.DataFrame.to_excel, pd.read_excel),
}


def table(rows):
    rng = np.random.default_rng(0)
    values = np.c_[rng.normal(size=(rows, 10)).round(4), rng.dirichlet(np.ones(4), rows)]
    return pd.DataFrame(values, columns=[*(f"f{k}" for k in range(10)), "m(a)", "m(b)", "m(c)", "m(*)"])


def answer(path):
    data = read_table(path)
    mdrl_report(data.X, data.labels)


def cost(work, path, small):
    """Seconds, and the most MB gained, in a new process that has first done the work on a small file."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(work, small).result()
        process = psutil.Process(pool.submit(os.getpid).result())
        sizes, job = [process.memory_info().rss], pool.submit(timed, work, path)
        while wait([job], 0.002).not_done:
            sizes.append(process.memory_info().rss)
        return job.result(), (max(sizes) - sizes[0]) / 1e6


def timed(work, path):
    return seconds(lambda: work(path), 1)


def read(path):
    read_table(path)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for suffix, (write, peer) in FORMATS.items():
            paths = {rows: Path(folder, f"{rows}.{suffix}") for rows in (20, 10_000, 100_000)}
            for rows, path in paths.items():
                write(table(rows), path, index=False)
            small = paths.pop(20)
            for rows, path in paths.items():
                (ours, mb), (theirs, their_mb) = cost(read, path, small), cost(peer, path, small)
                print(f"{rows:,} rows of {suffix}: {ours:.2f} s and {mb:.0f} MB", end=", ")
                print(f"against {theirs:.2f} s and {their_mb:.0f} MB, {ours / theirs:.1f}× the time", flush=True)
                if suffix == "csv":
                    print("  with mdrl_report: {:.2f} s and {:.0f} MB".format(*cost(answer, path, small)))


if __name__ == "__main__":
    main()
