"""The true nearest neighbours of each row, with ties shared.

A library's search lists the nearest where it is both faster and exact. Other rows are compared with every row.
"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from ..belief.set_pairs import spans
from .euclidean import EuclideanTiles
from .metrics import Distances, Metric

_NEIGHBOURS = 10
_MOST_TIED = 100  # a larger crowd at one distance says nothing about a place
_ROUNDING = 1e-9
# A list holds the row itself, its neighbours, and enough others to show a tie, or else to count it.
_SHORT_LIST = _NEIGHBOURS + 2
_LONG_LIST = _SHORT_LIST + _MOST_TIED
_FEW_ROWS = 2000  # their whole matrix of distances takes 32 MB
_STRIP = 256
_FEW_FEATURES = 8  # past this, matrix products beat a tree
_MINKOWSKI_ORDER: dict[Metric, float] = {"euclidean": 2, "sqeuclidean": 2, "cityblock": 1, "chebyshev": np.inf}
_QUERIES_AT_ONCE = 4096
_DISTANCES_AT_ONCE = 500_000

# Some rows; for each, the others among which its nearest lie; and how far those are.
_Candidates = tuple[np.ndarray, np.ndarray, np.ndarray]


def nearest(positions: np.ndarray, distances: Distances) -> sparse.csr_array:
    """Among the rows of X at ``positions``, each one's share in each other as a neighbour."""
    n = len(positions)
    if n < 2:
        return sparse.csr_array((n, n))
    links = []
    for rows, others, lengths in _candidates(positions, distances):
        is_own = others == rows[:, None]
        lengths[is_own] = 0
        distances.require_finite(lengths)
        lengths[is_own] = np.inf
        row, column, share = _smallest(lengths, min(_NEIGHBOURS, n - 1))
        links.append((share, rows[row], others[row, column]))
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


def _candidates(positions: np.ndarray, distances: Distances) -> Iterator[_Candidates]:
    X, every_row = distances.X[positions], np.arange(len(positions))
    order = _MINKOWSKI_ORDER.get(distances.metric) if len(X) > _LONG_LIST else None
    if order and X.shape[1] <= _FEW_FEATURES:
        tree = KDTree(X, leafsize=32)  # twice as fast as scikit-learn's
        # In the tree's own order, one query after another visits the same leaves.
        yield from _listed(tree.indices, lambda rows, k: tree.query(X[rows], k, p=order, workers=-1))
    elif order == 2 and len(X) <= _FEW_ROWS:
        matrix = _whole_matrix(X)
        yield from _with_all(every_row, len(X), lambda rows: matrix[rows])
    elif order == 2:
        # scikit-learn's products lose the digits of close pairs, so rows with such neighbours are done again.
        tiles = EuclideanTiles(X)
        centred = np.ascontiguousarray(tiles.centred)
        index = NearestNeighbors(algorithm="brute").fit(centred)
        for rows, others, lengths in _listed(every_row, lambda rows, k: index.kneighbors(centred[rows], k)):
            is_exact = tiles.keeps_digits(rows, lengths[:, _NEIGHBOURS])
            yield rows[is_exact], others[is_exact], lengths[is_exact]
            yield from _with_all(rows[~is_exact], len(X), lambda rows: tiles.block(rows, slice(None)))
    else:
        yield from _with_all(every_row, len(X), lambda rows: distances.between(positions[rows], positions))


def _whole_matrix(X: np.ndarray) -> np.ndarray:
    """Half the products of a search, since each distance serves both of its rows."""
    tiles, matrix = EuclideanTiles(X), np.empty((len(X), len(X)))
    for rows in spans(len(X), _STRIP):
        earlier = slice(0, rows.stop)
        matrix[rows, earlier] = block = tiles.block(rows, earlier)
        matrix[earlier, rows] = block.T
    return matrix


def _listed(rows: np.ndarray, query: Callable[[np.ndarray, int], tuple[np.ndarray, ...]]) -> Iterator[_Candidates]:
    """Short lists from a library's search, and long ones for the rows whose last neighbour may be tied."""
    for span in spans(len(rows), _QUERIES_AT_ONCE):
        asked = rows[span]
        lengths, others = query(asked, _SHORT_LIST)
        is_clear = lengths[:, -1] > lengths[:, -2] * (1 + 2 * _ROUNDING)
        yield asked[is_clear], others[is_clear], lengths[is_clear]
        if not is_clear.all():
            lengths, others = query(asked[~is_clear], _LONG_LIST)
            yield asked[~is_clear], others, lengths


def _with_all(rows: np.ndarray, n: int, to_all: Callable[[np.ndarray], np.ndarray]) -> Iterator[_Candidates]:
    for span in spans(len(rows), _DISTANCES_AT_ONCE // n):
        lengths = to_all(rows[span])
        yield rows[span], np.broadcast_to(np.arange(n), lengths.shape), lengths
