"""All that a decision needs of a batch of masses: the belief and plausibility of each single class.

A revised bound is a straight line in C, so its two ends say at which C it crosses another.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..belief.decisions import at_least
from ..belief.frames import Frame

Line = tuple[np.ndarray, np.ndarray]  # the values at C = 0 and at C = 1
Range = tuple[np.ndarray, np.ndarray]  # the lowest and the highest C, both NaN if there is none


@dataclass(frozen=True)
class Bounds:
    """Its size is rows × classes, whereas pooled rich labels can have thousands of focal sets a row."""

    frame: Frame
    bel: np.ndarray
    pl: np.ndarray

    def intervals(self) -> tuple[np.ndarray, np.ndarray]:
        return self.bel, self.pl


class RevisedBounds(NamedTuple):
    """Belief and plausibility along C, with one column a class. At C = 0 they are the same for every row."""

    bel: Line
    pl: Line

    def at(self, c: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The beliefs and the plausibilities, where ``c`` is one number a row."""
        weight = c[:, None]
        bel, pl = (weight * at_one + (1 - weight) * at_zero for at_zero, at_one in self)
        return bel, pl

    def undominated(self) -> Range:
        """Where each class's plausibility reaches every belief."""
        at_zero, at_one = self.bel
        kept: Range = np.zeros_like(at_one), np.ones_like(at_one)
        # Of the beliefs that start at the same value, only the one that ends highest matters.
        for start in np.unique(at_zero):
            strongest = at_one[..., at_zero == start].max(axis=-1, keepdims=True)
            kept = overlap(kept, where_at_least(self.pl, (start, strongest)))
        return kept


def where_at_least(line: Line, rival: Line) -> Range:
    """Where ``line`` is at least ``rival``. A tie at either end is an exact one."""
    holds_at_zero, holds_at_one = at_least(line[0], rival[0]), at_least(line[1], rival[1])
    gap_at_zero, gap_at_one = np.abs(line[0] - rival[0]), np.abs(line[1] - rival[1])
    gap_at_zero = np.where(holds_at_zero & at_least(rival[0], line[0]), 0.0, gap_at_zero)
    with np.errstate(invalid="ignore"):  # lines that coincide have no crossing, and need none
        crossing = gap_at_zero / (gap_at_zero + gap_at_one)
    crossing = np.where(holds_at_zero | holds_at_one, crossing, np.nan)
    return np.where(holds_at_zero, 0.0, crossing), np.where(holds_at_one, 1.0, crossing)


def overlap(one: Range, other: Range) -> Range:
    low, high = np.maximum(one[0], other[0]), np.minimum(one[1], other[1])
    meet = at_least(high, low)
    return np.where(meet, np.minimum(low, high), np.nan), np.where(meet, high, np.nan)
