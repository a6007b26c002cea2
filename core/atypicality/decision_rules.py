"""The rules that turn a revised mass into a set of classes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..belief.decisions import at_least, interval_dominance, interval_dominance_with_trigger
from ..belief.frames import UNKNOWN
from ..belief.mass import Mass
from .bounds import Range, RevisedBounds, overlap, undominated, where_at_least


@dataclass(frozen=True, kw_only=True)
class DecisionRule:
    """A decision rule. Each function answers over the known classes, then ``UNKNOWN``.

    ``on_bounds`` and ``ranges`` also take the number of known classes, since a closed world has no column for
    ``UNKNOWN``.
    """

    name: str
    caption: str
    equations: str
    on_mass: Callable[[Mass, ArrayLike], np.ndarray]
    on_bounds: Callable[[RevisedBounds, int, np.ndarray], np.ndarray]
    ranges: Callable[[RevisedBounds, int], Range]

    def __call__(self, revised: Mass, c: ArrayLike) -> np.ndarray:
        return self.on_mass(revised, c)


def _with_unknown(values: np.ndarray, n_known: int, absent: float) -> np.ndarray:
    missing = n_known + 1 - values.shape[-1]
    return np.concatenate([values, np.full((*values.shape[:-1], missing), absent)], axis=-1)


def _dominance(revised: Mass, c: ArrayLike) -> np.ndarray:
    n_known = sum(label is not UNKNOWN for label in revised.frame)
    return _with_unknown(interval_dominance(revised), n_known, False)


def _dominance_on_bounds(bounds: RevisedBounds, n_known: int, c: np.ndarray) -> np.ndarray:
    return _with_unknown(undominated(*bounds.at(c)), n_known, False)


def _dominance_ranges(bounds: RevisedBounds, n_known: int) -> Range:
    low, high = bounds.undominated()
    return _with_unknown(low, n_known, np.nan), _with_unknown(high, n_known, np.nan)


def _trigger_on_bounds(bounds: RevisedBounds, n_known: int, c: np.ndarray) -> np.ndarray:
    bel, pl = bounds.first(n_known).at(c)
    kept = undominated(bel, pl)
    weakest = np.where(kept, bel, np.inf).min(axis=1)
    return np.column_stack([kept, at_least(1 - c, weakest)])


def _trigger_ranges(bounds: RevisedBounds, n_known: int) -> Range:
    known = bounds.first(n_known)
    low, high = known.undominated()
    atypicality = np.array(1.0), np.array(0.0)  # 1 − C
    _, last_weak = overlap((low, high), where_at_least(atypicality, known.bel))
    last = np.nanmax(last_weak, axis=-1, keepdims=True)
    return _with_unknown(low, n_known, 0.0), np.concatenate([high, last], axis=-1)


DECISION_RULES: dict[str, DecisionRule] = {
    "dominance": DecisionRule(
        name="Interval dominance",
        caption="A class is kept unless another's belief exceeds its plausibility.",
        equations="Eq. 3",
        on_mass=_dominance,
        on_bounds=_dominance_on_bounds,
        ranges=_dominance_ranges,
    ),
    "trigger": DecisionRule(
        name="Interval dominance with a trigger",
        caption="The known classes are compared alone, and “unknown” is added once 1 − C reaches a kept one's belief.",
        equations="Eq. 17",
        on_mass=interval_dominance_with_trigger,
        on_bounds=_trigger_on_bounds,
        ranges=_trigger_ranges,
    ),
}
