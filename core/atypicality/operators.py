"""The conformity operators, and their pairs with a decision rule (the paper's Table 1)."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..belief.checks import as_shares
from ..belief.frames import UNKNOWN, Frame
from ..belief.mass import Mass, blend, require_mass
from .bounds import Bounds, RevisedBounds
from .decision_rules import DECISION_RULES


def revise(m: Mass, c: ArrayLike, classes: Iterable[Hashable]) -> Mass:
    """C·m, with 1 − C on the set of ``classes``."""
    conformity = as_shares(c, "The conformity C")
    return blend(m, conformity, classes, 1 - conformity)


def open_world(m: Mass) -> Mass:
    """``m`` on its known classes followed by ``UNKNOWN``."""
    return m.extend([*(label for label in m.frame if label is not UNKNOWN), UNKNOWN])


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


@dataclass(frozen=True, kw_only=True)
class Operator:
    """``function(m, c)`` is C·m plus (1 − C) times a mass that depends on the frame alone.

    The caption says where 1 − C goes. ``rules`` are keys of ``DECISION_RULES``.
    """

    name: str
    caption: str
    function: Callable[[Mass, ArrayLike], Mass]
    equations: str = ""
    rules: tuple[str, ...] = ("dominance",)

    def __call__(self, m: Mass, c: ArrayLike) -> Mass:
        return self.function(m, c)

    @property
    def world(self) -> Literal["open", "closed"]:
        """Open if the revised frame holds ``UNKNOWN``."""
        return "open" if UNKNOWN in self.at_zero((0, 1)).frame else "closed"

    def at_zero(self, frame: Frame) -> Mass:
        """What any mass on this frame becomes at C = 0."""
        return self.function(Mass(frame, [frame], [1.0]), 0.0)

    def along_c(self, m: Mass | Bounds) -> RevisedBounds:
        """The revised bounds at every C, from the unrevised ones."""
        bel_at_zero, pl_at_zero = self.at_zero(m.frame).intervals()
        bel, pl = m.intervals()
        padding = [(0, 0)] * (bel.ndim - 1) + [(0, len(bel_at_zero) - len(m.frame))]
        return RevisedBounds((bel_at_zero, np.pad(bel, padding)), (pl_at_zero, np.pad(pl, padding)))


OPERATORS: dict[str, Operator] = {
    "cf1": Operator(
        name="Cf1",
        caption="The atypicality, 1 − C, goes to Ω, which stands for any known class.",
        equations="Eq. 9, 10",
        function=cf1,
    ),
    "cf2": Operator(
        name="Cf2",
        caption="The atypicality, 1 − C, goes to an unknown class.",
        equations="Eq. 11 to 14",
        function=cf2,
        rules=("dominance", "trigger"),
    ),
    "cf3": Operator(
        name="Cf3",
        caption="The atypicality, 1 − C, goes to the whole open frame: any class, known or unknown.",
        equations="Eq. 18 to 21",
        function=cf3,
    ),
}


class Pair(NamedTuple):
    """``operator`` and ``rule`` are keys of ``OPERATORS`` and ``DECISION_RULES``."""

    name: str
    operator: str
    rule: str

    @property
    def caption(self) -> str:
        return f"{OPERATORS[self.operator].caption} {DECISION_RULES[self.rule].caption}"

    def decide(self, m: Mass, c: ArrayLike) -> np.ndarray:
        """Revise ``m`` and decide: booleans over the known classes, then ``UNKNOWN``."""
        return DECISION_RULES[self.rule](OPERATORS[self.operator](m, c), c)


def _pair(operator: str, rule: str) -> tuple[str, Pair]:
    """Its key and the pair. The usual rule is left out of both the key and the name."""
    name = OPERATORS[operator].name
    if rule == "dominance":
        return operator, Pair(name, operator, rule)
    return f"{operator}-{rule}", Pair(f"{name} + {rule}", operator, rule)


PAIRS = dict(_pair(key, rule) for key, operator in OPERATORS.items() for rule in operator.rules)


def decide_on_bounds(bounds: Bounds, c: np.ndarray, operator: str, rule: str) -> np.ndarray:
    """What the rule decides on the revised masses, from the unrevised bounds alone. ``c`` is one number a row."""
    return DECISION_RULES[rule].decide(*OPERATORS[operator].along_c(bounds).at(c), c, len(bounds.frame))
