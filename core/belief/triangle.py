"""The probabilities that a mass on three classes allows."""

import numpy as np

from .mass import Mass

# Neighbours differ by one swap, so that the corners come in order around the polygon.
_ORDERS = ((0, 1, 2), (0, 2, 1), (2, 0, 1), (2, 1, 0), (1, 2, 0), (1, 0, 2))


def credal_corners(m: Mass) -> np.ndarray:
    """The six corners of the credal set, of shape (..., 6, 3). Some may coincide.

    Each ranks the classes, and gives every set's mass to its first class in that ranking. Mass on the
    empty set is left out, as it is from the pignistic probability.
    """
    corners = []
    for order in _ORDERS:
        reached = np.stack([m.pl([m.frame[k] for k in order[:size]]) for size in range(4)], axis=-1)
        corners.append((np.diff(reached) / reached[..., -1:])[..., np.argsort(order)])
    return np.stack(corners, axis=-2)
