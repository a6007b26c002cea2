"""The conformity operators, one to a file, and their pairs with a decision rule (the paper's Table 1)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...belief.mass import Mass
from ..bounds import Bounds, open_world
from ..decision_rules import RULES
from . import closed_discount, open_discount, unknown_class
from .closed_discount import cf1
from .open_discount import cf3
from .operator import Operator
from .unknown_class import cf2

__all__ = ["OPERATORS", "PAIRS", "RULES", "Operator", "Pair", "cf1", "cf2", "cf3", "decide_on_bounds", "open_world"]

OPERATORS: dict[str, Operator] = {
    "cf1": closed_discount.CF1,
    "cf2": unknown_class.CF2,
    "cf3": open_discount.CF3,
}


class Pair(NamedTuple):
    """``operator`` and ``rule`` are keys of ``OPERATORS`` and ``RULES``."""

    name: str
    operator: str
    rule: str

    @property
    def caption(self) -> str:
        return f"{OPERATORS[self.operator].caption} {RULES[self.rule].caption}"

    def decide(self, m: Mass, c: ArrayLike) -> np.ndarray:
        """Revise ``m`` and decide: booleans over the known classes, then ``UNKNOWN``."""
        return RULES[self.rule](OPERATORS[self.operator](m, c), c)


def _pairs() -> dict[str, Pair]:
    pairs = {}
    for key, operator in OPERATORS.items():
        for rule in operator.rules:
            short_name = RULES[rule].short_name
            if short_name:
                pairs[f"{key}-{rule}"] = Pair(f"{operator.name} + {short_name}", key, rule)
            else:
                pairs[key] = Pair(operator.name, key, rule)
    return pairs


PAIRS = _pairs()


def decide_on_bounds(bounds: Bounds, c: np.ndarray, operator: str, rule: str) -> np.ndarray:
    """What the rule decides on the revised masses, from the unrevised bounds alone. ``c`` is one number a row."""
    return RULES[rule].on_bounds(OPERATORS[operator].along_c(bounds), len(bounds.frame), c)
