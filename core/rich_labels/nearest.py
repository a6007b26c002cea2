"""The true nearest neighbours of each row, with ties shared.

A library's search lists the nearest where it is both faster and exact. Other rows are compared with every row.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from ..belief.set_pairs import spans
from ..interruption import checkpoint
from .euclidean import EuclideanTiles
from .metrics import Distances

_NEIGHBOURS = 10
_MOST_TIED = 100  # a larger crowd at one distance says nothing about a place
_ROUNDING = 1e-9
# A list holds the row itself, its neighbours, and enough others to show a tie, or else to count it.
_SHORT_LIST = _NEIGHBOURS + 2
_LONG_LIST = _SHORT_LIST + _MOST_TIED
_FEW_ROWS = 2000  # their whole matrix of distances takes 32 MB
_FEW_FEATURES = 8  # past this, matrix products beat a tree
_MINKOWSKI_ORDER = {"euclidean": 2, "sqeuclidean": 2, "cityblock": 1, "chebyshev": np.inf}
_QUERIES_AT_ONCE = 4096
_DISTANCES_AT_ONCE = 500_000
_STRIP = 256

# From rows and a length to the distances and positions of their nearest, in rising order.
_Query = Callable[[np.ndarray, int], tuple[np.ndarray, np.ndarray]]


class _Candidates(NamedTuple):
    """For each of ``rows``, some others among which its nearest lie, and how far each is."""

    rows: np.ndarray
    others: np.ndarray
    distances: np.ndarray


def nearest(positions: np.ndarray, distances: Distances) -> sparse.csr_array:
    """Among the rows of X at ``positions``, each one's share in each other as a neighbour."""
    n = len(positions)
    if n < 2:
        return sparse.csr_array((n, n))
    links = []
    for found in _Search(positions, distances).candidates():
        checkpoint()
        is_own = found.others == found.rows[:, None]
        found.distances[is_own] = 0
        distances.require_finite(found.distances)
        found.distances[is_own] = np.inf
        row, column, share = _smallest(found.distances, min(_NEIGHBOURS, n - 1))
        links.append((share, found.rows[row], found.others[row, column]))
    shares, rows, others = map(np.concatenate, zip(*links, strict=True))
    return sparse.csr_array((shares, (rows, others)), shape=(n, n))


def _smallest(block: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, column and share of each row's ``count`` smallest distances. Those tied for last share what is left."""
    reach = np.partition(block, count - 1, axis=1)[:, count - 1]
    slack = _ROUNDING * np.abs(reach)
    row, column = np.divmod(np.flatnonzero(block <= (reach + slack)[:, None]), block.shape[1])
    is_tied = block[row, column] >= (reach - slack)[row]
    tied = np.bincount(row[is_tied], minlength=len(block))
    left = count - np.bincount(row[~is_tied], minlength=len(block))
    share = np.where(is_tied, (left / tied)[row], 1.0)
    kept = ~is_tied | (tied <= _MOST_TIED)[row]
    return row[kept], column[kept], share[kept]


class _Search:
    """The fastest exact way to candidates, for the metric and the shape of X."""

    def __init__(self, positions: np.ndarray, distances: Distances) -> None:
        self._positions = positions
        self._distances = distances
        self._X = distances.X[positions]
        self._rows = np.arange(len(positions))
        self._order = _MINKOWSKI_ORDER.get(distances.metric) if isinstance(distances.metric, str) else None
        self._is_wide = self._X.shape[1] > _FEW_FEATURES
        self._tiles = EuclideanTiles(self._X) if self._is_wide and self._order == 2 else None

    def candidates(self) -> Iterator[_Candidates]:
        is_large = len(self._rows) > _FEW_ROWS
        if self._tiles:
            return self._by_products(self._tiles) if is_large else self._by_whole_matrix(self._tiles)
        if is_large and self._order and not self._is_wide:
            return self._by_tree()
        return self._by_every_pair(self._rows)

    def _by_tree(self) -> Iterator[_Candidates]:
        tree = KDTree(self._X, leafsize=32)
        # In the tree's own order, one query after another visits the same leaves.
        return _listed(tree.indices, lambda rows, k: tree.query(self._X[rows], k, p=self._order, workers=-1))

    def _by_products(self, tiles: EuclideanTiles) -> Iterator[_Candidates]:
        """scikit-learn's products lose the digits of close pairs, so rows with such neighbours are done again."""
        centred = np.ascontiguousarray(tiles.centred)
        index = NearestNeighbors(algorithm="brute").fit(centred)
        for found in _listed(self._rows, lambda rows, k: index.kneighbors(centred[rows], k)):
            is_exact = tiles.keeps_digits(found.rows, found.distances[:, _NEIGHBOURS])
            yield _Candidates(*(part[is_exact] for part in found))
            yield from self._by_every_pair(found.rows[~is_exact])

    def _by_whole_matrix(self, tiles: EuclideanTiles) -> Iterator[_Candidates]:
        """Half the products of a search, since each distance serves both of its rows."""
        n = len(self._rows)
        matrix = np.empty((n, n))
        for rows in spans(n, _STRIP):
            checkpoint()
            earlier = slice(0, rows.stop)
            matrix[rows, earlier] = block = tiles.block(rows, earlier)
            matrix[earlier, rows] = block.T
        for rows in spans(n, _STRIP):
            yield self._with_every_row(self._rows[rows], matrix[rows])

    def _by_every_pair(self, rows: np.ndarray) -> Iterator[_Candidates]:
        for span in spans(len(rows), max(1, _DISTANCES_AT_ONCE // len(self._rows))):
            if self._tiles:
                block = self._tiles.block(rows[span], slice(None))
            else:
                block = self._distances.between(self._positions[rows[span]], self._positions)
            yield self._with_every_row(rows[span], block)

    def _with_every_row(self, rows: np.ndarray, block: np.ndarray) -> _Candidates:
        return _Candidates(rows, np.broadcast_to(self._rows, block.shape), block)


def _listed(rows: np.ndarray, query: _Query) -> Iterator[_Candidates]:
    """Short lists from a library's search, and long ones for the rows whose last neighbour may be tied."""
    for span in spans(len(rows), _QUERIES_AT_ONCE):
        asked = rows[span]
        distances, others = query(asked, _SHORT_LIST)
        is_clear = distances[:, -1] > distances[:, -2] * (1 + 2 * _ROUNDING)
        yield _Candidates(asked[is_clear], others[is_clear], distances[is_clear])
        if not is_clear.all():
            distances, others = query(asked[~is_clear], _LONG_LIST)
            yield _Candidates(asked[~is_clear], others, distances)
