"""Which rows lie near which, whatever the order of the rows, the units, and ties between distances."""

import numpy as np
from scipy import sparse

from .metrics import Distances
from .nearest import nearest


class Neighbours:
    """Links between the places of X, a place being a row and its duplicates.

    A place chooses its nearest others. A link counts 1 if both ends chose it, and a half if one did.
    """

    def __init__(self, distances: Distances) -> None:
        points = distances.points
        _, places, self._place_of_row = np.unique(_as_bytes(points), return_index=True, return_inverse=True)
        rows = np.arange(len(points))
        self._members = sparse.csr_array((np.ones(len(rows)), (self._place_of_row, rows)), (len(places), len(rows)))
        chosen = nearest(places, distances)
        self._links = sparse.csr_array((chosen + chosen.T) / 2)
        self._round_trips = self._links.power(2).sum(axis=1)[:, None]

    def votes(self, weights: np.ndarray) -> np.ndarray:
        """For each row, the summed weights of its duplicates and of the rows at linked places."""
        return self.duplicates_votes(weights) + (self._links @ (self._members @ weights))[self._place_of_row]

    def duplicates_votes(self, weights: np.ndarray) -> np.ndarray:
        return (self._members @ weights)[self._place_of_row] - weights

    def second_hand_votes(self, weights: np.ndarray) -> np.ndarray:
        """For each row, the summed weights two links away, without those that come back from its own place."""
        at_place = self._members @ weights
        return (self._links @ (self._links @ at_place) - self._round_trips * at_place)[self._place_of_row]


def _as_bytes(points: np.ndarray) -> np.ndarray:
    """Each row as one value, which sorts far faster than a row of many features. Adding 0 turns −0 into 0."""
    rows = np.add(points, 0.0, order="C")
    return rows.view(f"V{rows[0].nbytes}").ravel()
