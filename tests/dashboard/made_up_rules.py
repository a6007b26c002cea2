"""A rule that Belief Lab does not have, and that the browser cannot work out."""

from core import InputError
from core.belief.combination import CombinationRule, Products


def _first(sources, frame):
    if len(sources[0].row) == 1:
        raise InputError("The first source needs two focal sets.")
    return sources[0]


FIRST = CombinationRule(
    name="First",
    caption="It hears only the first witness.",
    formula="m(A) = m₁(A)",
    products=Products.NONE,
    merge=_first,
)
