"""Calibration on the decision: where C must start to fall for a given share of answers to hold UNKNOWN.

It is Belief Lab's extension.
"""

from dataclasses import dataclass, field

import numpy as np

from .bounds import Bounds
from .calibration import Conformity, conformal_quantile
from .operators import DECISION_RULES, OPERATORS

_PAST_A_TIE = 1e-6  # in spreads; a tie keeps UNKNOWN, and on a lattice many points tie


@dataclass(frozen=True)
class FalseAlarms:
    """Training samples, each as its fold saw it: score, unrevised bounds, and distance to the nearest other."""

    conformity: Conformity
    scores: np.ndarray
    bounds: Bounds
    gaps: np.ndarray
    _limits: dict[tuple[str, str], np.ndarray] = field(default_factory=dict, init=False)

    def threshold(self, share: float, operator: str, rule: str) -> float:
        """The threshold at which at most ``share`` of the samples keep UNKNOWN, or as few as any threshold allows."""
        limits = self.limits(operator, rule)
        avoidable = limits[np.isfinite(limits)]
        if not len(avoidable):
            return self.conformity.threshold(share)
        limit = min(conformal_quantile(limits, share), float(avoidable[-1]))
        return limit + _PAST_A_TIE * self.conformity.spread

    def limits(self, operator: str, rule: str) -> np.ndarray:
        """For each sample, the highest threshold at which its answer holds UNKNOWN, in rising order."""
        if (operator, rule) not in self._limits:
            last = self._last_c_with_unknown(operator, rule)
            if np.isnan(last).all():  # a closed world, which takes the C of Cf2
                last = self._last_c_with_unknown("cf2", "dominance")
            limits = self.scores - self.conformity.excess_at(last)
            always = self.conformity.by_distance(self.gaps) <= last
            self._limits[operator, rule] = np.sort(np.where(always, np.inf, limits))
        return self._limits[operator, rule]

    def _last_c_with_unknown(self, operator: str, rule: str) -> np.ndarray:
        revised = OPERATORS[operator].along_c(self.bounds)
        return DECISION_RULES[rule].ranges(revised, len(self.bounds.frame))[1][:, -1]
