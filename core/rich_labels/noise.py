"""Label noise: labels lose precision, and never become wrong."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..belief.checks import as_generator, one_of
from ..belief.frames import Frame
from ..belief.mass import Mass, categorical, widen
from ..belief.set_pairs import spans
from ..belief.type_aliases import Seed
from ..errors import InputError
from .metrics import Distances

Noise = Literal["imprecision", "ignorance", "border"]
NOISES = get_args(Noise)

_BORDER_JITTER = 0.2  # a standard deviation, on the log of a ratio of distances
_ROWS_AT_ONCE = 64


class Draw(NamedTuple):
    """One random outcome for every row. Rows are noised in order of rank, so levels are nested."""

    rank: np.ndarray
    shift: np.ndarray  # how far round the frame the added class lies from the row's own
    tie_break: np.ndarray  # uniform in [0, 1)


def draw_noise(rng: np.random.Generator, n_rows: int, n_classes: int) -> Draw:
    if n_classes < 2:
        raise InputError("Label noise needs at least two classes, and these labels have one.")
    return Draw(rng.permutation(n_rows), rng.integers(1, n_classes, n_rows), rng.random(n_rows))


def noise_draws(noise: str, distances: Distances, codes: np.ndarray, random_state: Seed) -> Iterator[Draw]:
    """One draw after another, without end. ``codes`` numbers the rows' classes from 0, and skips none."""
    one_of(noise, NOISES, "noise")
    rng, n_classes = as_generator(random_state), codes.max() + 1
    borders = _borders(distances, codes) if noise == "border" else None
    while True:
        draw = draw_noise(rng, len(codes), n_classes)
        if borders is not None:
            depth, rival = borders
            order = np.lexsort((draw.rank, depth + rng.normal(0, _BORDER_JITTER, len(codes))))
            draw = draw._replace(rank=order.argsort(), shift=(rival - codes) % n_classes)
        yield draw


def _borders(distances: Distances, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row, log(distance to another class / distance to its own), and that nearest other class.

    The distance to a class is that to its nearest row, the row itself apart.
    """
    n, members = len(codes), [codes == code for code in range(codes.max() + 1)]
    to_class = np.empty((n, len(members)))
    for rows in spans(n, _ROWS_AT_ONCE):
        block = distances.between(rows, slice(None))
        np.fill_diagonal(block[:, rows], 0)
        distances.require_finite(block)
        np.fill_diagonal(block[:, rows], np.inf)
        to_class[rows] = np.column_stack([block[:, member].min(axis=1) for member in members])
    own = to_class[np.arange(n), codes]
    to_class[np.arange(n), codes] = np.inf
    other = to_class.min(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):  # duplicates lie at a distance of 0
        return np.where(other == own, 0, np.log(other / own)), to_class.argmin(axis=1)


def noised_rows(levels: ArrayLike, n_rows: int) -> np.ndarray:
    """How many rows each level of noise touches."""
    return np.round(np.asarray(levels) * n_rows).astype(int)


def noised_labels(frame: Frame, codes: np.ndarray, draw: Draw, noise: str) -> Mass:
    """What each hard label becomes once it is noised: its class or one other, or total ignorance."""
    m = len(frame)
    if noise == "ignorance":
        return categorical(frame, np.ones((1, m), dtype=bool), np.zeros(len(codes), dtype=int))
    pairs, choice = np.unique(codes * m + (codes + draw.shift) % m, return_inverse=True)
    single = np.eye(m, dtype=bool)
    return categorical(frame, single[pairs // m] | single[pairs % m], choice)


def blur(labels: Mass, level: float, noise: str = "imprecision", random_state: Seed = 0) -> Mass:
    """Noise a share of any labels: each focal set of a noised row gains one class, or all of them.

    The added class differs from the row's most probable one, so hard labels get the paper's noise.
    """
    one_of(noise, ("imprecision", "ignorance"), "noise")
    n, m = len(labels), len(labels.frame)
    count = noised_rows(level, n)
    if not count:
        return labels
    draw = draw_noise(as_generator(random_state), n, m)
    added = np.eye(m, dtype=bool)[(labels.pignistic().argmax(axis=1) + draw.shift) % m] | (noise == "ignorance")
    added[draw.rank >= count] = False
    return widen(labels, added)
