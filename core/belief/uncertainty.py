"""Two kinds of uncertainty in a table of masses, in bits. The empty set adds nothing to either."""

from typing import Any

import numpy as np
from scipy import sparse

_CELLS_AT_ONCE = 1_000_000


def nonspecificity(members: np.ndarray, values: Any) -> np.ndarray:
    return values @ np.log2(np.maximum(members.sum(axis=1), 1))


def discord(members: np.ndarray, values: Any, pignistic: np.ndarray) -> np.ndarray:
    rows, sets, masses = sparse.find(values * members.any(axis=1))
    bets = np.empty(len(masses))  # the pignistic probability of each mass's set
    step = max(1, _CELLS_AT_ONCE // members.shape[1])
    for start in range(0, len(masses), step):
        block = slice(start, start + step)
        bets[block] = pignistic[rows[block]].sum(axis=1, where=members[sets[block]])
    surprises = -np.log2(np.clip(bets, np.finfo(float).tiny, 1))
    return np.bincount(rows, masses * surprises, minlength=values.shape[0]).astype(float)
