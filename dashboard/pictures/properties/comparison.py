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


class Break(NamedTuple):
    """``comparisons`` has the lower C first, as C's slider does."""

    label: str
    comparisons: tuple[Comparison, ...]
    outcome: str

    def in_words(self) -> str:
        low, high = self.comparisons
        return f"{_in_words(low)} {_in_words(high)} So as C falls, {self.outcome}."


def find_break(m: Mass, pair: Pair, name: str, values: tuple[float, float]) -> Break:
    """``name`` is a row of ``check_properties``, which found ``m`` and the two ``values``, the lower first."""
    if name == "preservation":
        return _lost_preference(m, pair, values)
    low, high = (pair.decide(m, c) for c in values)
    joins = name.startswith("strengthening")
    changed = int(np.argmax(low & ~high if joins else high & ~low))
    label = _labels(m)[changed]
    comparisons = tuple(_deciding(m, pair, changed, c) for c in values)
    return Break(label, comparisons, f"{label} {'joins' if joins else 'leaves'} the decision")


def _order(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """−1, 0 or 1, where numbers that differ by rounding alone are equal."""
    return np.sign(np.subtract(first, second).round(9))


def _labels(m: Mass) -> list[str]:
    return [*(f"class {label}" for label in m.frame), open_looks(m.frame)[-1].name]


def _lost_preference(m: Mass, pair: Pair, values: tuple[float, float]) -> Break:
    n, labels = len(m.frame), _labels(m)
    bounds = [OPERATORS[pair.operator](m, c).intervals() for c in values]
    low, high = ((_order(bel[None, :n], pl[:n, None]) >= 0) & ~np.eye(n, dtype=bool) for bel, pl in bounds)
    worse, better = np.argwhere(high & ~low)[0]
    comparisons = tuple(
        Comparison(c, f"the plausibility of {labels[worse]}", pl[worse], labels[better], bel[better])
        for c, (bel, pl) in zip(values, bounds, strict=True)
    )
    return Break(labels[worse], comparisons, f"{labels[better]} is no longer preferred to {labels[worse]}")


def _deciding(m: Mass, pair: Pair, changed: int, c: float) -> Comparison:
    """The comparison by which the rule keeps a class or rules it out."""
    n, labels = len(m.frame), _labels(m)
    bel, pl = OPERATORS[pair.operator](m, c).intervals()
    has_trigger = pair.rule == "trigger"
    if has_trigger and changed == n:
        weakest = min(np.flatnonzero(pair.decide(m, c)[:n]), key=bel.__getitem__)
        return Comparison(c, "1 − C", 1 - c, labels[weakest], bel[weakest])
    rivals = [k for k in range(n if has_trigger else len(bel)) if k != changed]
    strongest = max(rivals, key=bel.__getitem__)
    return Comparison(c, f"the plausibility of {labels[changed]}", pl[changed], labels[strongest], bel[strongest])


def _in_words(found: Comparison) -> str:
    verb = _VERBS[int(_order(found.own, found.belief))]
    belief = f"the belief in {found.rival} ({found.belief:.3g})"
    return f"At C = {found.c:g}, {found.own_name} ({found.own:.3g}) {verb} {belief}."
