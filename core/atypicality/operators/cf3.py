"""Cf3: 1 − C goes to the whole open frame: any class, known or unknown."""

from numpy.typing import ArrayLike

from ...belief.mass import Mass, require_mass
from ..bounds import open_world
from .operator import Operator, revise


def cf3(m: Mass, c: ArrayLike) -> Mass:
    """Discount in an open world: 1 − C goes to the frame with ``UNKNOWN`` added.

    This is Eq. 18 of Quost et al. (2020).

    Parameters
    ----------
    m : Mass
        One mass, or a batch of N.
    c : float or array-like of shape (N,)
        The conformity C, in [0, 1]: one number, or one a row.

    Returns
    -------
    Mass
        On the frame of ``m``, followed by ``UNKNOWN``. It is a batch if ``m`` is one, or if ``c`` is an array.

    Examples
    --------
    >>> from core import cf3, idm
    >>> bel, pl = cf3(idm([2, 0]), 0.5).intervals()
    >>> bel.tolist(), pl.tolist()
    ([0.25, 0.0, 0.0], [1.0, 0.75, 0.5])
    """
    wider = open_world(require_mass(m))
    return revise(wider, c, wider.frame)


CF3 = Operator(
    name="Cf3",
    caption="The atypicality, 1 − C, goes to the whole open frame: any class, known or unknown.",
    formula="C·m, and 1 − C on Ω ∪ {ωᵤ}",
    equations="Eq. 18 to 21",
    function=cf3,
)
