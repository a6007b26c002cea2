"""The conjunctive rule, which is Dempster's without the rescaling."""

from collections.abc import Sequence

import numpy as np

from .description import Products, Rule
from .terms import Terms, multiplied


def conjunctive(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    return multiplied(sources)


RULE = Rule(
    name="Conjunctive",
    caption="The conjunctive rule keeps the conflict, as mass on “none of them”.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A",
    products=Products.TO_A_SET,
    merge=conjunctive,
)
