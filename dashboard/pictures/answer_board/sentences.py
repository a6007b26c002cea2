"""The board's words."""

from decimal import Decimal

import numpy as np

from core import Mass
from core.belief import RULES

NO_ANSWERS = "Nobody has answered yet. On your phone, choose every class that you think possible, and how sure you are."
TOTAL_CONFLICT = (
    "The conflict is total: between them, the fully certain answers rule out every class, so Dempster's rule has "
    "nothing left to scale up. Add a little discount, or try PCR6 or the average."
)
NO_DOUBT = (
    "This rule needs every answer to leave some doubt, as mass on “any class”, and a fully certain answer leaves "
    "none. Add a little discount, or try PCR6 or the average."
)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST_NAME = 24
_REASONS = {
    "dempster": "Dempster's rule drops the conflict and scales up the rest, so a small lead can grow very large",
    "conjunctive": "The conjunctive rule keeps the conflict, as mass on “none of them”",
    "yager": "Yager's rule turns the conflict into ignorance, as mass on “any class”",
    "dubois_prade": "Dubois and Prade's rule gives each clash to every class in it, and one doubt brings in them all",
    "pcr6": "PCR6 gives each clash back to the claims and doubts in it, in proportion to their masses",
    "disjunctive": "The disjunctive rule trusts only that someone is right, so one doubt brings in every class",
    "average": "The average gives each answer an equal share, whatever the conflict",
    "cautious": "The cautious rule counts only the surest answer for each set, and keeps any clash as “none of them”",
}
_ONLY_DIFFER_IN_CONFLICT = {"dempster", "conjunctive", "yager", "dubois_prade", "pcr6"}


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
    reason = _REASONS.get(rule, f"The rule is {RULES[rule].name}")
    if conflict == 0 and rule in _ONLY_DIFFER_IN_CONFLICT:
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
    short = [name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…" for name in names]
    return f"“{' or '.join(short)}”"
