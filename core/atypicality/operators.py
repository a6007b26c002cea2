"""The conformity operators, and the four operator-and-rule pairs of the paper's Table 1."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..belief.checks import as_shares
from ..belief.decisions import at_least, interval_dominance, interval_dominance_with_trigger
from ..belief.frames import UNKNOWN
from ..belief.mass import Mass, blend, require_mass
from .bounds import Bounds, undominated

Operator = Callable[[Mass, Any], Mass]
Extensible = TypeVar("Extensible", Mass, Bounds)


def cf1(m: Mass, c: Any) -> Mass:
    """Discount in a closed world: 1 − C goes to the whole frame (Quost et al. 2020, Eq. 9).

    ``c`` is the conformity, in [0, 1]: one number, or one a row.
    """
    return _revise(m, c, require_mass(m).frame)


def cf2(m: Mass, c: Any) -> Mass:
    """Give 1 − C to ``UNKNOWN``, which joins the frame as its last class (Eq. 11)."""
    return _revise(open_world(require_mass(m)), c, [UNKNOWN])


def cf3(m: Mass, c: Any) -> Mass:
    """Discount in an open world: 1 − C goes to the frame with ``UNKNOWN`` added last (Eq. 18)."""
    wider = open_world(require_mass(m))
    return _revise(wider, c, wider.frame)


def open_world(m: Extensible) -> Extensible:
    """``m`` on its known classes followed by ``UNKNOWN``."""
    return m.extend([*(label for label in m.frame if label is not UNKNOWN), UNKNOWN])


def _revise(m: Mass, c: Any, classes: Any) -> Mass:
    c = as_shares(c, "The conformity C")
    return blend(m, c, classes, 1 - c)


def _dominance(revised: Mass, c: Any) -> np.ndarray:
    kept = interval_dominance(revised)
    if UNKNOWN in revised.frame:
        return kept
    return np.concatenate([kept, np.zeros((*kept.shape[:-1], 1), dtype=bool)], axis=-1)


OPERATORS: dict[str, Operator] = {"cf1": cf1, "cf2": cf2, "cf3": cf3}
# Each rule returns booleans over the known classes, then UNKNOWN.
RULES: dict[str, Callable[[Mass, Any], np.ndarray]] = {
    "dominance": _dominance,
    "trigger": interval_dominance_with_trigger,
}


def decide_on_bounds(bounds: Bounds, c: np.ndarray, operator: str, rule: str) -> np.ndarray:
    """What the rule decides on the revised masses, from the unrevised bounds alone. ``c`` is one number a row."""
    # An operator mixes a mass with what it makes of any mass at C = 0.
    doubt = open_world(OPERATORS[operator](Mass(bounds.frame, [bounds.frame], [1.0]), 0.0))
    weight = c[:, None]
    bel, pl = (
        weight * own + (1 - weight) * doubted
        for own, doubted in zip(open_world(bounds).intervals(), doubt.intervals(), strict=True)
    )
    if rule == "dominance":
        kept = undominated(bel, pl)
        kept[:, -1] &= operator != "cf1"
        return kept
    kept = undominated(bel[:, :-1], pl[:, :-1])
    weakest = np.where(kept, bel[:, :-1], np.inf).min(axis=1)
    return np.column_stack([kept, at_least(1 - c, weakest)])


class Pair(NamedTuple):
    name: str
    operator: str
    rule: str

    def decide(self, m: Mass, c: Any) -> np.ndarray:
        """Revise ``m`` and decide: booleans over the known classes, then ``UNKNOWN``."""
        return RULES[self.rule](OPERATORS[self.operator](m, c), c)


PAIRS = {
    "cf1": Pair("Cf1", "cf1", "dominance"),
    "cf2": Pair("Cf2", "cf2", "dominance"),
    "cf2-trigger": Pair("Cf2 + trigger", "cf2", "trigger"),
    "cf3": Pair("Cf3", "cf3", "dominance"),
}
