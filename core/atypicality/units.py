"""Units taken from the data, so that no fixed epsilon or precision beneath us depends on the user's.

Each is a power of two, so dividing by it changes no digit.
"""

import numpy as np

_FINE = 2.0**10  # scikit-learn's trees take values less than 1e-7 apart for equal
_LARGEST_SINGLE = 1e30  # they work in single precision, and add up values to check them


def unit_of(values: np.ndarray) -> float:
    """The power of two just below the typical size of the values that are not 0."""
    sizes = np.abs(values[values != 0])
    if not len(sizes):
        return 1.0
    exponent = np.frexp(np.quantile(sizes, 0.5, method="lower"))[1]
    return float(np.ldexp(0.5, exponent))


def feature_units(X: np.ndarray) -> np.ndarray:
    return np.array([unit_of(column) for column in X.T])


def upper_spread(scores: np.ndarray) -> float:
    """The gap between the median and the 90th percentile."""
    median, high = np.quantile(scores, [0.5, 0.9])
    # On a lattice all scores are alike, and their size has to stand in for their spread.
    return float(max(high - median, 0.05 * abs(median)) or np.ptp(scores))


def for_trees(X: np.ndarray, units: np.ndarray) -> np.ndarray:
    """The features in a range where a tree can tell their values apart."""
    with np.errstate(over="ignore"):
        return np.clip(X / units * _FINE, -_LARGEST_SINGLE, _LARGEST_SINGLE)
