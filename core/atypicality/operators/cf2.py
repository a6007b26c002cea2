"""Cf2: 1 − C goes to an unknown class."""

from numpy.typing import ArrayLike

from ...belief.frames import UNKNOWN
from ...belief.mass import Mass, require_mass
from ..bounds import open_world
from .operator import Operator, revise


def cf2(m: Mass, c: ArrayLike) -> Mass:
    """Give 1 − C to ``UNKNOWN``, a class that is none of the known ones.

    This is Eq. 11 of Quost et al. (2020).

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
    >>> from core import cf2, idm
    >>> bel, pl = cf2(idm([2, 0]), 0.5).intervals()
    >>> bel.tolist(), pl.tolist()
    ([0.25, 0.0, 0.5], [0.5, 0.25, 0.5])
    """
    return revise(open_world(require_mass(m)), c, [UNKNOWN])


CF2 = Operator(
    name="Cf2",
    caption="The atypicality, 1 − C, goes to an unknown class.",
    formula="C·m, and 1 − C on {ωᵤ}",
    equations="Eq. 11 to 14",
    function=cf2,
    rules=("dominance", "trigger"),
)
