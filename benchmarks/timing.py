"""The one timer of the benchmarks. It warms every side, alternates them, and gives a median with its spread."""

import time
import tracemalloc
from functools import partial

import numpy as np


class Times:
    """Repeated measurements in seconds, written as their median, then the lowest and the highest."""

    def __init__(self, seconds, processor=None):
        self.seconds, self.median = np.asarray(seconds), float(np.median(seconds))
        self.processor = processor

    def __str__(self):
        unit, size = ("ms", 1e-3) if self.median < 1 else ("s", 1)
        digits = 0 if self.median / size >= 10 else 2
        median, low, high = (f"{value / size:,.{digits}f}" for value in np.quantile(self.seconds, [0.5, 0, 1]))
        return f"{median} {unit}" if len(self.seconds) == 1 else f"{median} {unit} ({low}–{high})"


def alternate(sides, repeats):
    """What each side returns in ``repeats`` rounds, after a round that warms it. In a round, each runs once."""
    _warming, *counted = ([side() for side in sides] for _ in range(1 + repeats))
    return list(zip(*counted, strict=True))


def measured(sides, repeats):
    """The times of sides that keep their own clock, such as a browser's, and return seconds."""
    return [Times(seconds) for seconds in alternate(sides, repeats)]


def timed(works, repeats):
    """The times of plain calls, each with its processor time over all threads."""
    results = map(np.transpose, alternate([partial(_clocks, work) for work in works], repeats))
    return [Times(elapsed, Times(processor)) for elapsed, processor in results]


def _clocks(work):
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def peak_megabytes(work):
    """The most that ``work`` has allocated at once. Tracing slows it, so this is a run of its own."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
