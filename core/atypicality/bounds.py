"""All that a decision needs of a batch of masses: the belief and plausibility of each single class."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ..belief.decisions import at_least
from ..belief.frames import UNKNOWN, Frame
from ..belief.mass import Mass


@dataclass(frozen=True)
class Bounds:
    """Its size is rows × classes, whereas pooled rich labels can have thousands of focal sets a row."""

    frame: Frame
    bel: np.ndarray
    pl: np.ndarray

    def intervals(self) -> tuple[np.ndarray, np.ndarray]:
        return self.bel, self.pl

    def extend(self, frame: Iterable[Hashable]) -> "Bounds":
        """The same bounds on a frame that has more classes at its end."""
        wider = tuple(frame)
        padding = [(0, 0), (0, len(wider) - len(self.frame))]
        return Bounds(wider, np.pad(self.bel, padding), np.pad(self.pl, padding))

    def __getitem__(self, rows: slice | np.ndarray) -> "Bounds":
        return Bounds(self.frame, self.bel[rows], self.pl[rows])


Extensible = TypeVar("Extensible", Mass, Bounds)


def open_world(m: Extensible) -> Extensible:
    """``m`` on its known classes followed by ``UNKNOWN``."""
    return m.extend([*(label for label in m.frame if label is not UNKNOWN), UNKNOWN])


def undominated(bel: np.ndarray, pl: np.ndarray) -> np.ndarray:
    """``interval_dominance``, from the bounds alone."""
    return at_least(pl, bel.max(axis=-1, keepdims=True))
