"""Dubois and Prade's rule."""

from collections.abc import Sequence

import numpy as np

from .description import Products, Rule
from .terms import Terms, multiplied


def dubois_prade(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    # A union is the complement of the complements' intersection, so one conjunction tracks both.
    terms = multiplied(source._replace(sets=np.hstack([source.sets, ~source.sets])) for source in sources)
    shared, outside = np.hsplit(terms.sets, 2)
    return terms._replace(sets=np.where(shared.any(axis=1, keepdims=True), shared, ~outside))


RULE = Rule(
    name="Dubois-Prade",
    caption="Where they clash, Dubois and Prade's rule keeps the suspects of both.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A ≠ ∅, and over B ∪ C = A where B ∩ C = ∅",
    products=Products.TO_A_SET,
    merge=dubois_prade,
)
