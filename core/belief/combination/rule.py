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


@dataclass(frozen=True)
class Rule:
    """A combination rule.

    Attributes
    ----------
    name : str
        As a menu shows it.
    caption : str
        One sentence in plain words, on what it does.
    formula : str
        For two sources, as plain text.
    products : Products
        What it does with the products of two masses.
    merge : callable
        Takes the sources' terms and the packed set of all classes, and returns the result's terms.
    is_mean : bool
        Whether it is the mean of the masses, which takes no products to work out.
    require_affordable : callable or None
        Takes how many sets have mass in each row of each source, and the numbers of rows and of classes.
        It raises ``InputError`` if that is too much work.
    needs_doubt : bool
        Whether it is undefined for a dogmatic source, which has no mass on the whole frame.
    """

    name: str
    caption: str
    formula: str
    products: Products
    merge: Callable[[Sequence[Terms], np.ndarray], Terms]
    is_mean: bool = False
    require_affordable: Callable[[Sequence[np.ndarray], int, int], None] | None = None
    needs_doubt: bool = False
