"""The disjunctive rule."""

from collections.abc import Sequence

import numpy as np

from .description import Products, Rule
from .terms import Terms, multiplied


def disjunctive(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    return multiplied(sources, np.bitwise_or)


RULE = Rule(
    name="Disjunctive",
    caption="The disjunctive rule trusts only that one is right, and keeps the suspects of both.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∪ C = A",
    products=Products.TO_A_SET,
    merge=disjunctive,
)
