"""Label noise: labels lose precision, and never become wrong."""

from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..belief.checks import as_generator, one_of
from ..belief.frames import Frame
from ..belief.mass import Mass, categorical, widen
from ..belief.type_aliases import Seed
from ..errors import InputError

Noise = Literal["imprecision", "ignorance"]
NOISES = get_args(Noise)


class Draw(NamedTuple):
    """One random outcome for every row. Rows are noised in order of rank, so levels are nested."""

    rank: np.ndarray
    shift: np.ndarray  # how far round the frame the added class lies from the row's own
    tie_break: np.ndarray  # uniform in [0, 1)


def draw_noise(rng: np.random.Generator, n_rows: int, n_classes: int) -> Draw:
    if n_classes < 2:
        raise InputError("Label noise needs at least two classes, and these labels have one.")
    return Draw(rng.permutation(n_rows), rng.integers(1, n_classes, n_rows), rng.random(n_rows))


def noised_rows(levels: ArrayLike, n_rows: int) -> np.ndarray:
    """How many rows each level of noise touches."""
    return np.round(np.asarray(levels) * n_rows).astype(int)


def noised_labels(frame: Frame, codes: np.ndarray, draw: Draw, noise: str) -> Mass:
    """What each hard label becomes once it is noised: its class or one other, or total ignorance."""
    one_of(noise, NOISES, "noise")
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
    one_of(noise, NOISES, "noise")
    n, m = len(labels), len(labels.frame)
    count = noised_rows(level, n)
    if not count:
        return labels
    draw = draw_noise(as_generator(random_state), n, m)
    added = np.eye(m, dtype=bool)[(labels.pignistic().argmax(axis=1) + draw.shift) % m] | (noise == "ignorance")
    added[draw.rank >= count] = False
    return widen(labels, added)
