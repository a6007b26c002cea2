"""The cautious rule of Denœux (2008), unnormalised, for sources that may share their evidence.

A non-dogmatic mass is the conjunction of one simple mass a set A, which leaves the weight w(A) on the whole
frame. The rule keeps each set's smallest weight.
"""

from collections.abc import Sequence

import numpy as np

from ...interruption import checkpoint
from ..powerset import columns_of, numbered_sets, over_supersets, require_few_columns
from .rule import CombinationRule, Products
from .terms import Terms, TooManyRows, merged

_MOST_CELLS = 100_000_000  # subsets × rows × sources
_CELLS_AT_ONCE = 500_000
_ROUNDING = 1e-13  # a mass this small, beside its set's commonality, is zero


def require_affordable(sizes: Sequence[np.ndarray], n_rows: int, n_classes: int) -> None:
    require_few_columns("The cautious rule", n_classes, n_rows * len(sizes), _MOST_CELLS)


def cautious(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    n_rows, n_classes = sources[0].n_rows, int(np.bitwise_count(frame).sum())
    if n_rows > 1 and n_rows * 2**n_classes > _CELLS_AT_ONCE:
        raise TooManyRows
    log_weights = np.full((n_rows, 2**n_classes), np.inf)
    is_focal = np.zeros(log_weights.shape, dtype=bool)
    for source in sources:
        checkpoint()
        table = _as_table(source, n_classes)
        is_focal |= table > 0
        np.minimum(log_weights, _log_weights(table), out=log_weights)
    commonalities = _commonalities(log_weights)
    masses = over_supersets(commonalities, np.subtract)
    row, column = np.nonzero(_intersections(is_focal) & (masses > _ROUNDING * commonalities))
    used, which = np.unique(column, return_inverse=True)
    sets = np.packbits(numbered_sets(used, n_classes), axis=1)
    fraction, exponent = np.frexp(masses[row, column])
    return merged(Terms(n_rows, sets, row, which, fraction, exponent)).normalised()


def _as_table(source: Terms, n_classes: int) -> np.ndarray:
    columns = columns_of(np.unpackbits(source.sets, axis=1, count=n_classes))
    table = np.zeros((source.n_rows, 2**n_classes))
    table[source.row, columns[source.which]] = source.values()
    return table


def _log_weights(masses: np.ndarray) -> np.ndarray:
    """ln w(A) = −Σ (−1)^|B∖A| ln q(B) over B ⊇ A. The whole frame has no weight, and gets 0."""
    logs = -over_supersets(np.log(over_supersets(masses, np.add)), np.subtract)
    logs[:, -1] = 0
    return np.where(_intersections(masses > 0), logs, 0)


def _commonalities(log_weights: np.ndarray) -> np.ndarray:
    """q(B) is the product of the weights of the sets that do not hold all of B."""
    of_supersets = over_supersets(log_weights, np.add)
    return np.exp(of_supersets[:, :1] - of_supersets)


def _intersections(is_focal: np.ndarray) -> np.ndarray:
    """Which sets are intersections of focal sets. A weight or a mass on any other is only rounding."""
    columns = np.arange(is_focal.shape[1], dtype=np.int32)
    return over_supersets(np.where(is_focal, columns, columns[-1]), np.bitwise_and) == columns


RULE = CombinationRule(
    name="Cautious",
    caption="The cautious rule counts only the strongest support for each set, in case the sources share evidence.",
    formula="w(A) = min(w₁(A), w₂(A)), where each m is the conjunctive combination, over every A but the set of all, "
    "of 1 − w(A) on A and w(A) on the set of all",
    products=Products.NONE,
    merge=cautious,
    with_many_sources="and keeps any clash as “none of them”",
    require_affordable=require_affordable,
    refuses_dogmatic=True,
)
