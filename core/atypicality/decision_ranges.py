"""The exact values of C at which a decision changes."""

import numpy as np
from numpy.typing import NDArray

from ..belief.checks import one_of
from ..belief.frames import UNKNOWN
from ..belief.mass import Mass, require_mass
from ..errors import InputError
from .bounds import Bounds
from .operators import DECISION_RULES, OPERATORS, PAIRS


def decision_ranges(m: Mass | Bounds, pair: str = "cf2") -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each class, the lowest and the highest C at which it is kept.

    Every revised bound is linear in C, so these values of C form one closed interval. Its ends
    solve Eq. 3 or Eq. 17 of Quost et al. (2020) for C.

    Parameters
    ----------
    m : Mass
        The unrevised mass, on M known classes: one, or a batch of N.
    pair : {"cf1", "cf2", "cf2-trigger", "cf3"}
        A row of the paper's Table 1.

    Returns
    -------
    low, high : ndarray of shape (M + 1,) or (N, M + 1)
        Over the known classes, then ``UNKNOWN``. Both are NaN for a class that is never kept.

    Examples
    --------
    >>> from core import decision_ranges, idm
    >>> low, high = decision_ranges(idm([6, 0]), "cf2")
    >>> low.round(2).tolist(), high.round(2).tolist()
    ([0.5, nan, 0.0], [1.0, nan, 0.57])
    """
    one_of(pair, PAIRS, "pair")
    if not isinstance(m, Bounds):
        require_mass(m)
    if UNKNOWN in m.frame:
        raise InputError("decision_ranges takes the unrevised mass, without UNKNOWN in its frame.")
    _, operator, rule = PAIRS[pair]
    return DECISION_RULES[rule].ranges(OPERATORS[operator].along_c(m), len(m.frame))
