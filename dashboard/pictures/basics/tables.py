"""The tables on which ``arithmetic.js`` works. Each is what ``core`` says of masses that are certain of one set."""

from functools import cache
from typing import Any

import numpy as np

from core import InputError, Mass, combine, jousselme
from core.belief import COMBINATION_RULES, Products, credal_corners

from .combination import SETS, SUSPECTS, Sources, by_set, discounted

_CERTAIN = Mass(SUSPECTS, SETS, np.eye(len(SETS)))  # row k is certain of SETS[k]
_FIRST = _CERTAIN[np.repeat(np.arange(len(SETS)), len(SETS))]  # with _SECOND, every pair of those rows
_SECOND = _CERTAIN[np.tile(np.arange(len(SETS)), len(SETS))]
_SQUARE = (len(SETS), len(SETS))
_DOGMATIC = "Each witness must leave some mass on Ω, “anyone”. Add a little there, or a discount, or change the rule."


@cache
def set_tables() -> dict[str, Any]:
    """The ``Tables`` of ``arithmetic.js``. The last axis of each runs over ``SETS``."""
    return {
        "whole": SETS.index(SUSPECTS),
        "empty": len(SETS),
        "intersections": _targets("conjunctive"),
        "belief": [_CERTAIN.bel(classes).tolist() for classes in SETS],
        "plausibility": [_CERTAIN.pl(classes).tolist() for classes in SETS],
        "pignistic": _CERTAIN.pignistic().T.tolist(),
        "corners": np.moveaxis(credal_corners(_CERTAIN), 0, -1).tolist(),
        "similarity": (1 - jousselme(_FIRST, _SECOND) ** 2).reshape(_SQUARE).tolist(),
    }


def rule_table(key: str, sources: Sources) -> dict[str, Any]:
    """A ``Rule`` of ``arithmetic.js``. One that the browser cannot work out carries the answer for ``sources``."""
    rule = COMBINATION_RULES[key]
    needs_python = rule.products is Products.NONE and not rule.is_mean
    return {
        "name": rule.name,
        "caption": rule.caption,
        "formula": rule.formula,
        "products": rule.products.value,
        "isMean": rule.is_mean,
        "targets": _targets(key) if rule.products is Products.TO_A_SET else None,
        "answer": {"sources": sources, **_answer(key, sources)} if needs_python else None,
    }


@cache
def _targets(rule: str) -> list[list[int]]:
    """The set that gets the product of each two sets."""
    return by_set(combine([_FIRST, _SECOND], rule)).argmax(axis=1).reshape(_SQUARE).tolist()


def _answer(rule: str, sources: Sources) -> dict[str, Any]:
    discounted_sources = [discounted(percents) for percents in sources]
    if COMBINATION_RULES[rule].refuses_dogmatic and any(m.commonality(SUSPECTS) == 0 for m in discounted_sources):
        return {"masses": [], "refusal": _DOGMATIC}
    try:
        return {"masses": by_set(combine(discounted_sources, rule)).tolist()}
    except InputError as refusal:
        return {"masses": [], "refusal": str(refusal)}
