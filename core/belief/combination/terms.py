"""The masses that are not zero, as flat lists, and the products between two such lists."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...errors import InputError
from ...interruption import checkpoint
from ..mass import Mass, selector

MOST_PRODUCTS = 2_000_000  # for one row, as one more source joins
MOST_PRODUCTS_IN_ALL = 20_000_000  # for one row, over all the sources
MOST_SET_CELLS = 200_000_000  # sets × classes
_PRODUCTS_AT_ONCE = 500_000
_FEWEST_TABLE_ROWS = 16
_SAFE_EXPONENT = -900  # a product above 2 to this power keeps all its digits
_LOWEST_EXPONENT = np.iinfo(np.int32).min


class TooManyRows(Exception):
    """These rows do not fit in memory together, though each may on its own."""


class Terms(NamedTuple):
    """Term k gives the mass ``fraction[k] × 2 ** exponent[k]`` to the set ``sets[which[k]]`` in the row ``row[k]``.

    The exponent is kept apart, so that no product underflows. Terms are in order of row. ``sets``
    holds what ``np.packbits`` makes of the members.
    """

    n_rows: int
    sets: np.ndarray
    row: np.ndarray
    which: np.ndarray
    fraction: np.ndarray
    exponent: np.ndarray

    def values(self) -> np.ndarray:
        return np.ldexp(self.fraction, self.exponent)

    def table(self) -> np.ndarray:
        """The masses, with one row a set."""
        table = np.zeros((len(self.sets), self.n_rows))
        table[self.which, self.row] = self.values()
        return table

    def sizes(self) -> np.ndarray:
        """How many terms each row has."""
        return np.bincount(self.row, minlength=self.n_rows)

    def with_values(self, values: np.ndarray) -> "Terms":
        fraction, exponent = np.frexp(values)
        return self._replace(fraction=fraction, exponent=exponent)

    def without_empty_set(self) -> "Terms":
        kept = np.any(self.sets, axis=1)[self.which]
        return Terms(self.n_rows, self.sets, self.row[kept], self.which[kept], self.fraction[kept], self.exponent[kept])

    def normalised(self) -> "Terms":
        values, _ = _on_common_exponent(self.fraction, self.exponent, self.row, self.n_rows)
        return self.with_values(values / np.bincount(self.row, values)[self.row])


def terms_of(m: Mass, rows: range) -> Terms:
    """Some rows of a batch. A single mass stands for every row."""
    checkpoint()
    values = m._values if m._rows is None else m._values[rows.start : rows.stop]
    if sparse.issparse(values):
        row, column, masses = sparse.find(values)
    else:
        row, column = np.nonzero(values)
        masses = values[row, column]
    used, which = distinct_numbers(column, len(m._members))
    if m._rows is None:
        row = np.repeat(np.arange(len(rows)), len(masses))
        which, masses = np.tile(which, len(rows)), np.tile(masses, len(rows))
    fraction, exponent = np.frexp(masses)
    return Terms(len(rows), np.packbits(m._members[used], axis=1), row.astype(np.intp), which, fraction, exponent)


def distinct_numbers(numbers: np.ndarray, bound: int) -> tuple[np.ndarray, np.ndarray]:
    """As ``np.unique`` with the inverse, for whole numbers below ``bound``. A low bound saves the sorting."""
    if bound > 4 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    present = np.zeros(bound, dtype=bool)
    present[numbers] = True
    return np.flatnonzero(present), (np.cumsum(present) - 1)[numbers]


def distinct_packed(sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct sets, smallest first and then in the frame's order, and where each went."""
    order = np.lexsort([*~sets.T[::-1], np.bitwise_count(sets).sum(axis=1, dtype=np.uint32)])
    checkpoint()
    ordered = sets[order]
    is_new = np.ones(len(sets), dtype=bool)
    is_new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    target = np.empty(len(sets), dtype=np.intp)
    target[order] = np.cumsum(is_new) - 1
    return ordered[is_new], target


def _on_common_exponent(
    fraction: np.ndarray, exponent: np.ndarray, group: np.ndarray, n_groups: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each number over 2 to the largest exponent of its group, and those exponents."""
    largest = np.full(n_groups, _LOWEST_EXPONENT, dtype=np.int32)
    np.maximum.at(largest, group, exponent)
    return np.ldexp(fraction, exponent - largest[group]), largest


def merged(terms: Terms) -> Terms:
    """One term for each row and set. The given terms may be in any order."""
    sets, target = distinct_packed(terms.sets)
    shape = (terms.n_rows, max(len(sets), 1))
    cells, group = distinct_numbers(np.ravel_multi_index((terms.row, target[terms.which]), shape), shape[0] * shape[1])
    checkpoint()
    values, largest = _on_common_exponent(terms.fraction, terms.exponent, group, len(cells))
    fraction, exponent = np.frexp(np.bincount(group, values))
    row, which = np.unravel_index(cells, shape)
    return Terms(terms.n_rows, sets, row, which, fraction, exponent + largest)


def added(parts: Sequence[Terms]) -> Terms:
    """The sum of several lists of terms on the same rows."""
    offsets = np.cumsum([0, *(len(part.sets) for part in parts[:-1])])
    together = Terms(
        parts[0].n_rows,
        np.vstack([part.sets for part in parts]),
        np.concatenate([part.row for part in parts]),
        np.concatenate([part.which + offset for part, offset in zip(parts, offsets, strict=True)]),
        np.concatenate([part.fraction for part in parts]),
        np.concatenate([part.exponent for part in parts]),
    )
    return merged(together)


def multiplied(sources: Iterable[Terms], join: np.ufunc = np.bitwise_and, drop_empty: bool = False) -> Terms:
    """Each product of one term a source, given to the ``join`` of their sets."""
    result, *others = sources
    spent = np.zeros(result.n_rows, dtype=np.int64)
    for source in others:
        checkpoint()
        products = result.sizes() * source.sizes()
        spent += products
        _require_few(products.max(), MOST_PRODUCTS, "for one source")
        _require_few(spent.max(), MOST_PRODUCTS_IN_ALL, "over all the sources")
        if _suit_tables(result, source, products.sum()):
            result = _table_product(result, source, join)
        elif products.sum() > _PRODUCTS_AT_ONCE and result.n_rows > 1:
            raise TooManyRows
        else:
            result = merged(_products(result, source, join))
        if drop_empty:
            result = result.without_empty_set()
    return result


def _require_few(products: int, limit: int, scope: str) -> None:
    if products > limit:
        raise InputError(f"Combining these focal sets takes {products:,} products {scope}; the limit is {limit:,}.")


def _suit_tables(a: Terms, b: Terms, products: int) -> bool:
    """Whether many rows share their sets, and nothing can underflow. Matrix products are then far quicker."""
    pairs = len(a.sets) * len(b.sets)
    if a.n_rows < _FEWEST_TABLE_ROWS or not 0 < pairs <= _PRODUCTS_AT_ONCE or 4 * products < a.n_rows * pairs:
        return False
    return bool(a.exponent.min() + b.exponent.min() > _SAFE_EXPONENT)


def _table_product(a: Terms, b: Terms, join: np.ufunc) -> Terms:
    sets, target = distinct_packed(join(a.sets[None], b.sets[:, None]).reshape(-1, a.sets.shape[1]))
    if a.n_rows * len(sets) > _PRODUCTS_AT_ONCE:
        raise TooManyRows
    table, values = a.table(), np.zeros((len(sets), a.n_rows))
    for masses, targets in zip(b.table(), target.reshape(len(b.sets), -1), strict=True):
        checkpoint()
        values += selector(targets, len(sets)).T @ (table * masses)
    row, which = np.nonzero(values.T)
    fraction, exponent = np.frexp(values[which, row])
    return Terms(a.n_rows, sets, row, which, fraction, exponent)


def _products(a: Terms, b: Terms, join: np.ufunc) -> Terms:
    sizes = b.sizes()
    partners = sizes[a.row]
    first_partner = (np.cumsum(sizes) - sizes)[a.row]
    first_product = np.cumsum(partners) - partners
    left = np.repeat(np.arange(len(a.row)), partners)
    right = np.arange(len(left)) + (first_partner - first_product)[left]

    shape = (max(len(a.sets), 1), len(b.sets))
    pairs, which = distinct_numbers(np.ravel_multi_index((a.which[left], b.which[right]), shape), shape[0] * shape[1])
    if len(pairs) * a.sets.shape[1] * 8 > 2 * MOST_SET_CELLS:
        if a.n_rows > 1:
            raise TooManyRows
        raise InputError(f"{len(pairs):,} products of focal sets are past the limit for a frame of this size.")
    of_a, of_b = np.unravel_index(pairs, shape)
    sets = join(a.sets[of_a], b.sets[of_b])
    fraction, exponent = a.fraction[left] * b.fraction[right], a.exponent[left] + b.exponent[right]
    return Terms(a.n_rows, sets, a.row[left], which, fraction, exponent)
