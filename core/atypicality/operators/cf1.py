"""Cf1: 1 − C goes to Ω, which stands for any known class."""

from numpy.typing import ArrayLike

from ...belief.mass import Mass, require_mass
from .operator import Operator, revise


def cf1(m: Mass, c: ArrayLike) -> Mass:
    """Discount in a closed world: 1 − C goes to the whole frame.

    This is Eq. 9 of Quost et al. (2020).

    Parameters
    ----------
    m : Mass
        One mass, or a batch of N.
    c : float or array-like of shape (N,)
        The conformity C, in [0, 1]: one number, or one a row.

    Returns
    -------
    Mass
        On the frame of ``m``. It is a batch if ``m`` is one, or if ``c`` is an array.

    Examples
    --------
    >>> from core import cf1, idm
    >>> bel, pl = cf1(idm([2, 0]), 0.5).intervals()
    >>> bel.tolist(), pl.tolist()
    ([0.25, 0.0], [1.0, 0.75])
    """
    return revise(m, c, require_mass(m).frame)


CF1 = Operator(
    name="Cf1",
    caption="The atypicality, 1 − C, goes to Ω, which stands for any known class.",
    formula="C·m, and 1 − C on Ω",
    equations="Eq. 9, 10",
    function=cf1,
)
