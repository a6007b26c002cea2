"""Decision rules that may keep several classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .checks import as_shares, common_length
from .frames import UNKNOWN
from .mass import Mass, require_mass
from .type_aliases import Booleans

# A tie is not dominance, and rounding must not break one. The tolerance is relative, because
# Cf2 shrinks every bound towards 0 with C and keeps their order.
TIE = 1e-11


def at_least(a: Any, b: Any) -> np.ndarray:
    """a ≥ b for non-negative numbers, where a difference due to rounding is a tie."""
    return a >= b * (1 - TIE) - np.finfo(float).tiny


def interval_dominance(m: Mass) -> Booleans:
    """The classes whose plausibility no other's belief exceeds (Quost et al. 2020, Eq. 3).

    Parameters
    ----------
    m : Mass
        A single mass or a batch of N, on M classes.

    Returns
    -------
    ndarray of bool, of shape (M,) or (N, M)
        Whether each class of ``m.frame`` is kept. A tie keeps both classes.

    Examples
    --------
    >>> m = Mass(["a", "b", "c"], [["a"], ["b"], ["a", "b", "c"]], [0.5, 0.3, 0.2])
    >>> interval_dominance(m)
    array([ True,  True, False])
    """
    bel, pl = require_mass(m).intervals()
    return at_least(pl, bel.max(axis=-1, keepdims=True))


def interval_dominance_with_trigger(m: Mass, c: ArrayLike) -> Booleans:
    """Interval dominance among the known classes, with an atypicity trigger (Eq. 17).

    ``UNKNOWN`` is added unless every kept class has a belief above 1 − C.

    Parameters
    ----------
    m : Mass
        The revised mass, single or a batch of N, on M known classes and perhaps ``UNKNOWN``.
    c : float or array-like of shape (N,)
        The conformity that revised it, in [0, 1].

    Returns
    -------
    ndarray of bool, of shape (M + 1,) or (N, M + 1)
        Whether each known class is kept, and then ``UNKNOWN``.
    """
    c = as_shares(c, "The conformity C")
    common_length(require_mass(m)._rows, len(c) if c.ndim else None)
    known = [k for k, label in enumerate(m.frame) if label is not UNKNOWN]
    if not known:
        raise InputError("The trigger needs a known class, but the frame holds only UNKNOWN.")
    kept = interval_dominance(m.condition([m.frame[k] for k in known]))[..., known]
    weakest = np.where(kept, m.intervals()[0][..., known], np.inf).min(axis=-1)
    trigger = np.asarray(at_least(1 - c, weakest))[..., None]
    return np.concatenate([np.broadcast_to(kept, (*trigger.shape[:-1], len(known))), trigger], axis=-1)


def most_probable(m: Mass) -> np.ndarray:
    """Booleans over the frame: the classes that tie for the largest pignistic probability."""
    probability = m.pignistic()
    return at_least(probability, probability.max(axis=-1, keepdims=True))
