"""The mean of the sources."""

from collections.abc import Sequence

import numpy as np

from .description import Products, Rule
from .terms import Terms, added


def average(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    total = added(sources)
    return total.with_values(total.values() / len(sources))


RULE = Rule(
    name="Average",
    caption="The average takes the mean of the two masses on each set.",
    formula="m(A) = (m₁(A) + m₂(A)) / 2",
    products=Products.NONE,
    merge=average,
    is_mean=True,
)
