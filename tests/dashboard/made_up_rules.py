"""A rule that Belief Lab does not have, and that the browser cannot work out."""

from core import InputError
from core.belief.combination import Products, Rule


def _first(sources, frame):
    if len(sources[0].row) == 1:
        raise InputError("The first source needs two focal sets.")
    return sources[0]


FIRST = Rule("First", "It hears only the first witness.", "m(A) = m₁(A)", Products.NONE, _first)
