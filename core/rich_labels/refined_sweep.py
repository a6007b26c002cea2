"""Refined MDRL over levels of noise, on the draws of ``noise_sweep``."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..belief.frames import encode, position_of
from ..belief.type_aliases import HardLabels
from .metrics import Distances
from .neighbours import Neighbours
from .noise import Draw, noised_labels, noised_rows
from .refined import sharpen

_MOST_DRAWS = 10
_WEIGHTS_A_LEVEL = 12_000


def affordable_draws(n_rows: int, n_classes: int) -> int:
    """How many draws a whole curve gets. Unlike MDRL, each level of each draw is a computation of its own."""
    return int(np.clip(_WEIGHTS_A_LEVEL // (n_rows * n_classes), 1, _MOST_DRAWS))


def refined_draws(
    points: np.ndarray,
    distances: Distances,
    y: HardLabels,
    target: Hashable,
    levels: ArrayLike,
    draws: Iterable[Draw],
    noise: str,
) -> Iterator[np.ndarray]:
    """For each draw, the sharpened weights in the target, with one row a sample and one column a level."""
    frame, codes = encode(y)
    q = position_of(frame, target)
    neighbours = Neighbours(points, distances)
    hard = np.eye(len(frame))[codes]
    for draw in draws:
        vague = noised_labels(frame, codes, draw, noise).pignistic()
        counts = noised_rows(levels, len(codes))
        weights = np.empty((len(codes), len(counts)))
        for step, count in enumerate(counts):
            stated = np.where(draw.rank[:, None] < count, vague, hard)
            weights[:, step] = sharpen(stated, neighbours)[:, q]
        yield weights
