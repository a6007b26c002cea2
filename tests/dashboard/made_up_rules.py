"""Rules that Belief Lab does not have, described as a newcomer would describe them."""

import numpy as np

from core import InputError
from core.belief.combination import Products, Rule
from core.belief.combination.terms import multiplied


def _either(sources, frame):
    return multiplied(sources, np.bitwise_xor)


def _first(sources, frame):
    if len(sources[0].row) == 1:
        raise InputError("The first source needs two focal sets.")
    return sources[0]


EITHER = Rule("Either", "It keeps the suspects that just one names.", "m(A) = Σ …", Products.TO_A_SET, _either)
FIRST = Rule("First", "It hears only the first witness.", "m(A) = m₁(A)", Products.NONE, _first)
