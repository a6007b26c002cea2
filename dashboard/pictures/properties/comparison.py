"""The comparison that comes out differently at a counterexample's two values of C."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core import Mass
from core.atypicality import OPERATORS, Pair
from dashboard.pictures.shared.palette import open_looks

_VERBS = {-1: "is below", 0: "equals", 1: "is above"}


class Comparison(NamedTuple):
    """At one C, the number that speaks for a class, and the belief in a rival that it is held against."""

    c: float
    own_name: str
    own: float
    rival: str
    belief: float

    def in_words(self) -> str:
        verb = _VERBS[int(_order(self.own, self.belief))]
        belief = f"the belief in {self.rival} ({self.belief:.3g})"
        return f"At C = {self.c:g}, {self.own_name} ({self.own:.3g}) {verb} {belief}."


class Break(NamedTuple):
    """``comparisons`` has the lower C first, as C's slider does."""

    label: str
    comparisons: tuple[Comparison, ...]
    outcome: str

    def in_words(self) -> str:
        low, high = self.comparisons
        return f"{low.in_words()} {high.in_words()} So as C falls, {self.outcome}."


def find_break(m: Mass, pair: Pair, name: str, values: tuple[float, float]) -> Break:
    """``name`` is a row of ``check_properties``, which found ``m`` and the two ``values``, the lower first."""
    n, labels = len(m.frame), [*(f"class {label}" for label in m.frame), open_looks(m.frame)[-1].name]
    bounds = {c: OPERATORS[pair.operator](m, c).intervals() for c in values}
    if name == "preservation":
        low, high = ((_order(bel[:n], pl[:n, None]) >= 0) & ~np.eye(n, dtype=bool) for bel, pl in bounds.values())
        changed, better = np.argwhere(high & ~low)[0]
        rivals, outcome = [better], f"{labels[better]} is no longer preferred to {labels[changed]}"
    else:
        low, high = (pair.decide(m, c) for c in values)
        joins = name.startswith("strengthening")
        changed = np.argmax(low & ~high if joins else high & ~low)
        rivals = [k for k in range(n if pair.rule == "trigger" else len(bounds[values[0]][0])) if k != changed]
        outcome = f"{labels[changed]} {'joins' if joins else 'leaves'} the decision"

    def compare(c: float) -> Comparison:
        bel, pl = bounds[c]
        if pair.rule == "trigger" and changed == n:
            weakest = min(np.flatnonzero(pair.decide(m, c)[:n]), key=bel.__getitem__)
            return Comparison(c, "1 − C", 1 - c, labels[weakest], bel[weakest])
        strongest = max(rivals, key=bel.__getitem__)
        return Comparison(c, f"the plausibility of {labels[changed]}", pl[changed], labels[strongest], bel[strongest])

    return Break(labels[changed], tuple(map(compare, values)), outcome)


def _order(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """−1, 0 or 1, where numbers that differ by rounding alone are equal."""
    return np.sign(np.subtract(first, second).round(9))
