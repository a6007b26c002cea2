"""What is said of a combination rule, for ``combine`` and for the pages alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from ...description import Description
from .terms import Terms


class Products(Enum):
    """What a rule does with the product of two sources' masses. Two sets clash if they share no class."""

    TO_A_SET = "to a set"  # each goes whole to one set, which depends on the two sets alone
    CONFLICT_DROPPED = "conflict dropped"  # to the intersection; clashes are dropped, and the rest rescaled
    CLASH_RETURNED = "clash returned"  # to the intersection; a clash goes back to its sets, in proportion
    NONE = "none"  # the rule does not multiply masses


@dataclass(frozen=True, kw_only=True)
class CombinationRule(Description):
    """The ``caption`` holds for any number of sources, and the ``formula`` is for two.

    Attributes
    ----------
    products : Products
        What it does with the products of two masses.
    merge : callable
        Takes the sources' terms and the packed set of all classes, and returns the result's terms.
    with_many_sources : str
        What follows from the caption when the sources are many, as a clause that continues it.
    is_mean : bool
        Whether it is the mean of the masses, which takes no products to work out.
    is_conjunctive_without_conflict : bool
        Whether it differs from the conjunctive rule only in what it does with the conflict.
    fails_in_total_conflict : bool
        Whether total conflict leaves it no mass on any class.
    refuses_dogmatic : bool
        Whether it is undefined for a dogmatic source, which has no mass on the whole frame.
    require_affordable : callable or None
        Takes how many sets have mass in each row of each source, and the numbers of rows and of classes.
        It raises ``InputError`` if that is too much work.
    """

    products: Products
    merge: Callable[[Sequence[Terms], np.ndarray], Terms]
    with_many_sources: str = ""
    is_mean: bool = False
    is_conjunctive_without_conflict: bool = False
    fails_in_total_conflict: bool = False
    refuses_dogmatic: bool = False
    require_affordable: Callable[[Sequence[np.ndarray], int, int], None] | None = None
