"""The exact values of C at which a decision changes."""

import numpy as np

from ..belief.checks import one_of
from ..belief.frames import UNKNOWN
from ..belief.mass import Mass, require_mass
from ..errors import InputError
from .bounds import Bounds, undominated
from .operators import PAIRS


def decision_ranges(m: Mass | Bounds, pair: str = "cf2") -> tuple[np.ndarray, np.ndarray]:
    """For each class, the lowest and the highest C at which it is kept.

    Every revised bound is linear in C, so these values of C form one closed interval. Its ends
    solve Eq. 3 or Eq. 17 of Quost et al. (2020) for C.

    Parameters
    ----------
    m : Mass
        The unrevised mass, on the known classes.
    pair : {"cf1", "cf2", "cf2-trigger", "cf3"}
        A row of the paper's Table 1.

    Returns
    -------
    low, high : arrays over the known classes, then ``UNKNOWN``
        Both are NaN for a class that is never kept.
    """
    one_of(pair, PAIRS, "pair")
    if not isinstance(m, Bounds):
        require_mass(m)
    if UNKNOWN in m.frame:
        raise InputError("decision_ranges takes the unrevised mass, without UNKNOWN in its frame.")
    bel, pl = m.intervals()
    kept = undominated(bel, pl)
    rival = bel.max(axis=-1, keepdims=True)  # the belief that UNKNOWN has to match
    low = np.zeros_like(pl)
    if pair == "cf2":
        low, high = np.where(kept, 1 / (1 + pl), np.nan), np.where(kept, 1.0, np.nan)
    elif pair == "cf2-trigger":
        high = kept.astype(float)
        rival = np.where(kept, bel, np.inf).min(axis=-1, keepdims=True)
    else:
        high = 1 / (1 + np.where(kept, 0, rival - pl))
    unknown = np.full_like(rival, np.nan) if pair == "cf1" else 1 / (1 + rival)
    return np.concatenate([low, unknown * 0], axis=-1), np.concatenate([high, unknown], axis=-1)
