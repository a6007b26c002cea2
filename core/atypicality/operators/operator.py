"""What an operator is: it keeps the share C of a mass, and says where the rest goes."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ...belief.checks import as_shares
from ...belief.frames import UNKNOWN, Frame
from ...belief.mass import Mass, blend
from ...description import Description
from ..bounds import Bounds, RevisedBounds


@dataclass(frozen=True, kw_only=True)
class Operator(Description):
    """``function(m, c)`` is C·m plus (1 − C) times a mass that depends on the frame alone.

    The caption says where 1 − C goes. ``rules`` are keys of ``DECISION_RULES``.
    """

    function: Callable[[Mass, ArrayLike], Mass]
    equations: str = ""
    rules: tuple[str, ...] = ("dominance",)

    def __call__(self, m: Mass, c: ArrayLike) -> Mass:
        return self.function(m, c)

    @property
    def world(self) -> Literal["open", "closed"]:
        """Open if the revised frame holds ``UNKNOWN``."""
        return "open" if UNKNOWN in self.at_zero((0, 1)).frame else "closed"

    def at_zero(self, frame: Frame) -> Mass:
        """What any mass on this frame becomes at C = 0."""
        return self.function(Mass(frame, [frame], [1.0]), 0.0)

    def along_c(self, m: Mass | Bounds) -> RevisedBounds:
        """The revised bounds at every C, from the unrevised ones."""
        bel_at_zero, pl_at_zero = self.at_zero(m.frame).intervals()
        bel, pl = m.intervals()
        padding = [(0, 0)] * (bel.ndim - 1) + [(0, len(bel_at_zero) - len(m.frame))]
        return RevisedBounds((bel_at_zero, np.pad(bel, padding)), (pl_at_zero, np.pad(pl, padding)))


def revise(m: Mass, c: ArrayLike, classes: Iterable[Hashable]) -> Mass:
    """C·m, with 1 − C on the set of ``classes``."""
    conformity = as_shares(c, "The conformity C")
    return blend(m, conformity, classes, 1 - conformity)
