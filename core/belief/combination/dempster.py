"""Dempster's rule."""

from collections.abc import Sequence

import numpy as np

from .description import Products, Rule
from .terms import Terms, multiplied


def dempster(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    """A row in total conflict is left without terms."""
    return multiplied(sources, drop_empty=True).without_empty_set().normalised()


RULE = Rule(
    name="Dempster",
    caption="Dempster's rule drops the conflict and scales up the rest.",
    formula="m(A) = (Σ m₁(B) m₂(C) over B ∩ C = A) / (1 − conflict), and m(∅) = 0",
    products=Products.CONFLICT_DROPPED,
    merge=dempster,
)
