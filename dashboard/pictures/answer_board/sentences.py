"""The board's words."""

from decimal import Decimal

import numpy as np

from core import Mass
from core.belief import COMBINATION_RULES

TOTAL_CONFLICT = (
    "The conflict is total: between them, the fully certain answers rule out every class, so Dempster's rule has "
    "nothing left to scale up. Add a little discount, or try PCR6 or the average."
)
DOGMATIC = (
    "This rule needs every answer to leave some mass on Ω, “any class”, and a fully certain answer leaves "
    "none. Add a little discount, or try PCR6 or the average."
)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def conflict_text(conflict: float, log_agreement: float) -> str:
    """A conflict that reads as 0 or 1 only if it is."""
    if log_agreement == -np.inf:
        return "1 (total)"
    if conflict > 0.99:
        return f"1 − {_small(Decimal(log_agreement).exp())}"
    return _small(Decimal(conflict)) if 0 < conflict < 0.01 else f"{conflict:.2f}"


def _small(number: Decimal) -> str:
    if number >= Decimal("0.0001"):
        return f"{float(number):.2g}"
    digits, exponent = f"{number:.1e}".split("e")
    return f"{digits} × 10{exponent.translate(_SUPERSCRIPTS)}"


def why(rule: str, combined: Mass, classes: list[str], conflict: float, discount: float) -> str:
    """One sentence on what the rule did, and where most mass went. The frame of ``combined`` numbers ``classes``."""
    if discount == 1:
        return "A discount of 1 trusts nobody, so all the mass is on “any class”: the room tells us nothing."
    described = COMBINATION_RULES[rule]
    reason = described.caption.removesuffix(".")
    if described.with_many_sources:
        reason += f", {described.with_many_sources}"
    if conflict == 0 and described.is_conjunctive_without_conflict:
        reason = "No answers clash, so they reinforce each other on the classes that they share"
    values = combined.values
    leaders = np.flatnonzero(np.isclose(values, values.max(), rtol=1e-9, atol=0))
    if len(leaders) > 1:
        return f"{reason}; here {len(leaders)} sets tie for the most mass."
    leader = combined.focal_sets[leaders[0]]
    names = [classes[combined.frame.index(label)] for label in leader]
    return f"{reason}; here {_set_name(names, len(classes))} gets the most mass."


def _set_name(names: list[str], n_classes: int) -> str:
    if not names:
        return "“none of them”"
    if len(names) == n_classes:
        return "“any class”"
    if len(names) > 3:
        return f"a set of {len(names)} classes"
    return f"“{' or '.join(names)}”"
