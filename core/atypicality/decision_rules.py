"""The rules that turn a revised mass into a set of classes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..belief.decisions import undominated, with_trigger
from ..belief.frames import UNKNOWN
from ..belief.mass import Mass
from .bounds import Range, RevisedBounds, overlap, where_at_least


@dataclass(frozen=True, kw_only=True)
class DecisionRule:
    """A decision rule. Each function also takes the number of known classes, since a closed world lacks ``UNKNOWN``.

    ``decide`` takes the revised beliefs and plausibilities, and C.
    Both answer over the known classes, then ``UNKNOWN``.
    """

    name: str
    caption: str
    equations: str
    decide: Callable[[np.ndarray, np.ndarray, np.ndarray, int], np.ndarray]
    ranges: Callable[[RevisedBounds, int], Range]

    def __call__(self, revised: Mass, c: ArrayLike) -> np.ndarray:
        n_known = sum(label is not UNKNOWN for label in revised.frame)
        return self.decide(*revised.intervals(), np.asarray(c), n_known)


def _with_unknown(values: np.ndarray, n_known: int, absent: float) -> np.ndarray:
    missing = n_known + 1 - values.shape[-1]
    return np.concatenate([values, np.full((*values.shape[:-1], missing), absent)], axis=-1)


def _dominance(bel: np.ndarray, pl: np.ndarray, c: np.ndarray, n_known: int) -> np.ndarray:
    return _with_unknown(undominated(bel, pl), n_known, False)


def _dominance_ranges(bounds: RevisedBounds, n_known: int) -> Range:
    low, high = bounds.undominated()
    return _with_unknown(low, n_known, np.nan), _with_unknown(high, n_known, np.nan)


def _trigger(bel: np.ndarray, pl: np.ndarray, c: np.ndarray, n_known: int) -> np.ndarray:
    bel, pl = bel[..., :n_known], pl[..., :n_known]
    return with_trigger(undominated(bel, pl), bel, c)


def _trigger_ranges(bounds: RevisedBounds, n_known: int) -> Range:
    known = RevisedBounds(*((at_zero[:n_known], at_one[..., :n_known]) for at_zero, at_one in bounds))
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
        decide=_dominance,
        ranges=_dominance_ranges,
    ),
    "trigger": DecisionRule(
        name="Interval dominance with a trigger",
        caption="The known classes are compared alone, and “unknown” is added once 1 − C reaches a kept one's belief.",
        equations="Eq. 17",
        decide=_trigger,
        ranges=_trigger_ranges,
    ),
}
