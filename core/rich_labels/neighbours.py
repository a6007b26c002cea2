"""Which rows lie near which, whatever the order of the rows, the units, and ties between distances."""

import numpy as np
from scipy import sparse

from ..belief.set_pairs import spans
from ..interruption import checkpoint
from .metrics import Distances

_NEIGHBOURS = 10
_MOST_CANDIDATES = 2000  # keeps the search linear in the number of rows
_MOST_TIED = 100  # a larger crowd at one distance says nothing about a place
_ROUNDING = 1e-9
_PLACES_AT_ONCE = 128


class Neighbours:
    """Links between the places of X, a place being a row and its duplicates.

    A place chooses its nearest others. A link counts 1 if both ends chose it, and a half if one did.
    """

    def __init__(self, points: np.ndarray, distances: Distances) -> None:
        _, places, place_of_row = np.unique(points, axis=0, return_index=True, return_inverse=True)
        self._place_of_row = place_of_row.ravel()
        rows = np.arange(len(points))
        self._members = sparse.csr_array((np.ones(len(rows)), (self._place_of_row, rows)), (len(places), len(rows)))
        chosen = _choices(places, distances)
        self._links = sparse.csr_array((chosen + chosen.T) / 2)

    def votes(self, weights: np.ndarray) -> np.ndarray:
        """For each row, the summed weights of its duplicates and of the rows at linked places."""
        at_place = self._members @ weights
        of_duplicates = at_place[self._place_of_row] - weights
        return of_duplicates + (self._links @ at_place)[self._place_of_row]


def _choices(places: np.ndarray, distances: Distances) -> sparse.csr_array:
    """One row a place, with the others that it chooses. ``places`` holds a row of X for each, in sorted order."""
    n = len(places)
    if n < 2:
        return sparse.csr_array((n, n))
    candidates = np.linspace(0, n - 1, min(n, _MOST_CANDIDATES)).round().astype(int)
    strips = []
    for span in spans(n, _PLACES_AT_ONCE):
        checkpoint()
        block = distances.between(places[span], places[candidates])
        _, own_row, own_column = np.intersect1d(np.arange(n)[span], candidates, assume_unique=True, return_indices=True)
        block[own_row, own_column] = 0
        distances.require_finite(block)
        block[own_row, own_column] = np.inf
        row, column, share = _nearest(block, min(_NEIGHBOURS, n - 1))
        strips.append(sparse.csr_array((share, (row, candidates[column])), shape=(len(block), n)))
    return sparse.vstack(strips, format="csr")


def _nearest(block: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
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
