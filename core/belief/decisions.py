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


def is_largest(values: np.ndarray) -> np.ndarray:
    """Along the last axis, the values that tie for the largest."""
    return at_least(values, values.max(axis=-1, keepdims=True))


def largest_by_lot(values: np.ndarray, lots: np.ndarray) -> np.ndarray:
    """The column of each row's largest value. The highest lot wins a tie, which ``argmax`` would hand to the first."""
    return np.where(is_largest(values), lots, -1).argmax(axis=-1)


def undominated(bel: np.ndarray, pl: np.ndarray) -> np.ndarray:
    """Eq. 3, from the bounds alone."""
    return at_least(pl, bel.max(axis=-1, keepdims=True))


def with_trigger(kept: np.ndarray, bel: np.ndarray, c: np.ndarray) -> np.ndarray:
    """Eq. 17: the known classes that are ``kept``, and then ``UNKNOWN`` if 1 − C reaches the belief of one."""
    trigger = np.asarray(at_least(1 - c, np.where(kept, bel, np.inf).min(axis=-1)))[..., None]
    return np.concatenate([np.broadcast_to(kept, (*trigger.shape[:-1], kept.shape[-1])), trigger], axis=-1)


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
    return undominated(*require_mass(m).intervals())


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
    return with_trigger(kept, m.intervals()[0][..., known], c)


def most_probable(m: Mass) -> np.ndarray:
    """Booleans over the frame: the classes that tie for the largest pignistic probability."""
    return is_largest(m.pignistic())
