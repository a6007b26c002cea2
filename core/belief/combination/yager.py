"""Yager's rule."""

from collections.abc import Sequence

import numpy as np

from .description import Products, Rule
from .terms import Terms, multiplied


def yager(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    terms = multiplied(sources)
    return terms._replace(sets=np.where(terms.sets.any(axis=1, keepdims=True), terms.sets, frame))


RULE = Rule(
    name="Yager",
    caption="Yager's rule turns the conflict into ignorance, as mass on “anyone”.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A, plus the conflict if A holds every class, and m(∅) = 0",
    products=Products.TO_A_SET,
    merge=yager,
)
