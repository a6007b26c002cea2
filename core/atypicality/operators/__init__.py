"""The conformity operators, one to a file, and their pairs with a decision rule (the paper's Table 1)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...belief.mass import Mass
from ..bounds import Bounds, open_world
from ..decision_rules import DECISION_RULES
from .cf1 import CF1, cf1
from .cf2 import CF2, cf2
from .cf3 import CF3, cf3
from .operator import Operator

__all__ = [
    "DECISION_RULES",
    "OPERATORS",
    "PAIRS",
    "Operator",
    "Pair",
    "cf1",
    "cf2",
    "cf3",
    "decide_on_bounds",
    "open_world",
]

OPERATORS: dict[str, Operator] = {
    "cf1": CF1,
    "cf2": CF2,
    "cf3": CF3,
}


class Pair(NamedTuple):
    """``operator`` and ``rule`` are keys of ``OPERATORS`` and ``DECISION_RULES``."""

    name: str
    operator: str
    rule: str

    @property
    def caption(self) -> str:
        return f"{OPERATORS[self.operator].caption} {DECISION_RULES[self.rule].caption}"

    def decide(self, m: Mass, c: ArrayLike) -> np.ndarray:
        """Revise ``m`` and decide: booleans over the known classes, then ``UNKNOWN``."""
        return DECISION_RULES[self.rule](OPERATORS[self.operator](m, c), c)


def _pairs() -> dict[str, Pair]:
    pairs = {}
    for key, operator in OPERATORS.items():
        for rule in operator.rules:
            short_name = DECISION_RULES[rule].short_name
            if short_name:
                pairs[f"{key}-{rule}"] = Pair(f"{operator.name} + {short_name}", key, rule)
            else:
                pairs[key] = Pair(operator.name, key, rule)
    return pairs


PAIRS = _pairs()


def decide_on_bounds(bounds: Bounds, c: np.ndarray, operator: str, rule: str) -> np.ndarray:
    """What the rule decides on the revised masses, from the unrevised bounds alone. ``c`` is one number a row."""
    return DECISION_RULES[rule].on_bounds(OPERATORS[operator].along_c(bounds), len(bounds.frame), c)
