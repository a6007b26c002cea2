"""Memory and time of small inputs that could cost much, at their usual size and at ten times it.

Each case runs in a new process, which is stopped if it passes a cap on memory or time.
"""

import argparse
import tempfile
import time
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil

from benchmarks.tables import verdict
from core import CautiousClassifier, InputError, Mass, combine, jousselme, mdrl, read_table
from core.belief.distances import conflict
from core.belief.mass import categorical

TARGET_MB = 400
CAP_MB = 2000
CAP_SECONDS = 120
CLASSES = tuple(range(100))


def set_labels(rows, rng):
    """Labels that are each a set of 1 to 4 classes."""
    members = np.zeros((rows, len(CLASSES)), dtype=bool)
    for row in members:
        row[rng.choice(len(CLASSES), rng.integers(1, 5), replace=False)] = True
    return categorical(CLASSES, members, np.arange(rows))


def many_sets(count, rng):
    """Twenty rows, each with mass on the same ``count`` subsets of 20 classes."""
    values = rng.dirichlet(np.ones(count), 20)
    numbers = rng.choice(2**20 - 1, count, replace=False) + 1
    sets = [[k for k, digit in enumerate(f"{number:020b}") if digit == "1"] for number in numbers]
    return Mass(range(20), sets, values)


# Each case prepares its input at `scale` times the usual size, and returns the work to measure.


def radius_plane(scale, rng, folder):
    X, labels = rng.normal(size=(6000 * scale, 2)), set_labels(6000 * scale, rng)
    grid = np.stack(np.meshgrid(np.linspace(-3, 3, 216), np.linspace(-3, 3, 144)), axis=-1).reshape(-1, 2)
    return lambda: (
        CautiousClassifier("radius", radius=2, refine=False, calibration="score").fit(X, labels).predict_set(grid)
    )


def average(scale, rng, folder):
    sources = [set_labels(20_000 * scale, rng) for _ in range(2)]
    return lambda: combine(sources, "average")


def dubois_prade(scale, rng, folder):
    sources = [Mass.from_labels(rng.choice(CLASSES, 1000 * scale), CLASSES) for _ in range(3)]
    return lambda: combine(sources, "dubois_prade")


def mdrl_of_many_sets(scale, rng, folder):
    X, labels = rng.normal(size=(20, 2)), many_sets(10_000 * scale, rng)
    return lambda: mdrl(X, labels)


def mdrl_of_set_labels(scale, rng, folder):
    X, labels = rng.normal(size=(10_000 * scale, 2)), set_labels(10_000 * scale, rng)
    return lambda: mdrl(X, labels)


def jousselme_of_many_sets(scale, rng, folder):
    masses = many_sets(10_000 * scale, rng)
    return lambda: jousselme(masses[0], masses[1])


def conflict_of_many_sets(scale, rng, folder):
    masses = many_sets(10_000 * scale, rng)
    return lambda: conflict(masses[0], masses[1])


def long_file(scale, rng, folder):
    """16 million rows in 92 MB."""
    path = Path(folder, "long.csv")
    with path.open("wb") as file:
        file.write(b"x,y,class\n")
        for _ in range(16 * scale):
            file.write(b"1,2,a\n3,4,b\n5,6,a\n7,,b\n" * 250_000)
    return lambda: read_table(path)


CASES = {
    case.__name__: case
    for case in (
        radius_plane,
        average,
        dubois_prade,
        mdrl_of_many_sets,
        mdrl_of_set_labels,
        jousselme_of_many_sets,
        conflict_of_many_sets,
        long_file,
    )
}


def run(name, scale, folder, pipe):
    work = CASES[name](scale, np.random.default_rng(0), folder)
    pipe.send(psutil.Process().memory_info().rss)
    try:
        result = work()
        pipe.send(f"gave {type(result).__name__} {getattr(result, 'shape', '')}")
    except InputError as refusal:
        pipe.send(f"refused: {refusal}")
    pipe.recv()


def measure(name, scale, cap_seconds):
    """The most MB gained once the input was ready, the seconds, and the outcome."""
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        child = context.Process(target=run, args=(name, scale, folder, theirs))
        child.start()
        theirs.close()
        gained, start = 0, time.perf_counter()
        try:
            before, start, process = ours.recv(), time.perf_counter(), psutil.Process(child.pid)
            while not ours.poll(0.002):
                gained = max(gained, (process.memory_info().rss - before) / 1e6)
                if gained > CAP_MB or time.perf_counter() - start > cap_seconds:
                    return gained, time.perf_counter() - start, "STOPPED at a cap"
            return gained, time.perf_counter() - start, ours.recv()
        except (EOFError, psutil.NoSuchProcess):
            return gained, time.perf_counter() - start, "FAILED"
        finally:
            child.kill()
            child.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--seconds", type=float, default=CAP_SECONDS, help="the cap on each case's time")
    options = parser.parse_args()
    for name in options.cases:
        for scale in (1, 10):
            gained, seconds, outcome = measure(name, scale, options.seconds)
            met = gained < TARGET_MB and outcome.startswith(("gave", "refused"))
            print(f"{name} × {scale}: {gained:.0f} MB, {seconds:.2f} s, {verdict(met)}; {outcome}", flush=True)


if __name__ == "__main__":
    main()
