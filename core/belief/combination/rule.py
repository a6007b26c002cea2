"""What is said of a combination rule, for ``combine`` and for the pages alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from .terms import Terms


class Products(Enum):
    """What a rule does with the product of two sources' masses. Two sets clash if they share no class."""

    TO_A_SET = "to a set"  # each goes whole to one set, which depends on the two sets alone
    CONFLICT_DROPPED = "conflict dropped"  # to the intersection; clashes are dropped, and the rest rescaled
    CLASH_RETURNED = "clash returned"  # to the intersection; a clash goes back to its sets, in proportion
    NONE = "none"  # the rule does not multiply masses


@dataclass(frozen=True, kw_only=True)
class Description:
    name: str
    caption: str  # in plain words, for any number of sources


@dataclass(frozen=True, kw_only=True)
class CombinationRule(Description):
    """docs/extending.md explains the fields."""

    formula: str  # in plain Unicode text, for two sources
    products: Products
    merge: Callable[[Sequence[Terms], np.ndarray], Terms]  # takes the sources, and the packed set of all classes
    with_many_sources: str = ""
    is_mean: bool = False
    is_conjunctive_without_conflict: bool = False
    fails_in_total_conflict: bool = False
    refuses_dogmatic: bool = False
    # It takes how many sets have mass in each row of each source, and the numbers of rows and of classes.
    require_affordable: Callable[[Sequence[np.ndarray], int, int], None] | None = None
