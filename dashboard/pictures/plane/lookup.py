"""What the browser needs to show a mass at any C. ``payloads.js`` gives the shapes."""

from typing import Any, cast

import numpy as np

from core import Mass, decision_ranges
from core.atypicality import DECISION_RULES, OPERATORS, PAIRS, Bounds, Operator, decide_on_bounds
from core.belief import Frame, support
from core.classifiers import EvidenceModel
from dashboard.pictures.shared.palette import open_looks
from dashboard.settings.fields import Choice

from .masses import MassRows

PAIR = Choice({key: pair.name for key, pair in PAIRS.items()}, "cf2")
# What can stand beneath the slider of C.
DETAIL = Choice(
    {"intervals": "Intervals", "masses": "Masses", "numbers": "Numbers", "formulas": "Formulas", "along": "Along C"}
)

_CLEARLY_BELOW_ONE = 1 - 1e-6  # even in single precision
_BOUNDS = "Belief (Bel) is the share that surely is this class, plausibility (Pl) the share that could be."
_IDM = {
    "name": "IDM",
    "source": "Eq. 5",
    "caption": f"The imprecise Dirichlet model adds s imagined samples of any class. {_BOUNDS}",
}


def describe(frame: Frame, s: float, hard: bool = True, evidence: EvidenceModel | None = None) -> dict[str, Any]:
    """The classes, pairs, operators and rules. Without ``evidence``, the masses are the IDM of some counts."""
    model = {
        "classes": [look._asdict() for look in open_looks(frame)],
        "pairs": {key: pair._asdict() for key, pair in PAIRS.items()},
        "operators": {key: _describe_operator(operator, frame) for key, operator in OPERATORS.items()},
        "rules": {
            key: {"name": rule.name, "source": rule.equations, "caption": rule.caption}
            for key, rule in DECISION_RULES.items()
        },
        "hard": hard,
    }
    if evidence is None or evidence.counts_samples:
        return {**model, "unrevised": _IDM, "s": s}
    if evidence.is_idm:
        caption = f"{evidence.caption} {_IDM['caption']}"
        unrevised = {**_IDM, "source": "Belief Lab's extension", "caption": caption}
        return {**model, "unrevised": unrevised, "s": s, "classifier": evidence.name}
    return {**model, "unrevised": {"name": evidence.name, "source": "", "caption": f"{evidence.caption} {_BOUNDS}"}}


def _describe_operator(operator: Operator, frame: Frame) -> dict[str, Any]:
    at_zero = operator.at_zero(tuple(range(len(frame))))
    bel, pl = at_zero.intervals()
    receivers = [
        {"classes": [at_zero.frame.index(label) for label in classes], "value": float(value)}
        for classes, value in zip(at_zero.focal_sets, at_zero.values, strict=True)
        if value > 0
    ]
    return {
        "name": operator.name,
        "source": operator.equations,
        "caption": operator.caption,
        "world": operator.world,
        "bel": bel.tolist(),
        "pl": pl.tolist(),
        "receivers": receivers,
    }


def answer_table(m: Mass, n_counted: np.ndarray | None, s: float, exact: bool) -> dict[str, Any]:
    """The table of a batch of masses. ``n_counted`` is None unless they are the IDM of that many samples."""
    rows = MassRows(m.frame)
    rows.add_distinct(m, n_counted, traits=np.arange(len(m)))
    return tabulate(rows, None if n_counted is None else s, exact)


def _ranges(bounds: Bounds, key: str) -> tuple[np.ndarray, np.ndarray]:
    """``decision_ranges``, where one that a faint belief ends just below 1 cannot round up to 1."""
    pair = PAIRS[key]
    low, high = decision_ranges(cast(Mass, bounds), key)
    kept_at_one = decide_on_bounds(bounds, np.ones(len(low)), pair.operator, pair.rule)
    return low, np.where(kept_at_one, high, np.minimum(high, _CLEARLY_BELOW_ONE))


def tabulate(rows: MassRows, s: float | None, exact: bool) -> dict[str, Any]:
    """The table that ``lookup.js`` reads: lists if ``exact``, or else arrays to be packed. An ``s`` adds counts."""

    def flat(values: Any) -> Any:
        if not isinstance(values, np.ndarray):
            return values
        values = np.nan_to_num(values.ravel(), nan=-1.0)  # no C is as low as the end of an empty range
        return values.tolist() if exact else values

    bounds, counted, masses = rows.gathered()
    bel, pl = np.pad(bounds.intervals(), [(0, 0), (0, 0), (0, 1)])  # the unknown class has neither
    ranges = {pair: _ranges(bounds, pair) for pair in PAIRS}
    table = {
        "bel": flat(bel),
        "pl": flat(pl),
        "low": {pair: flat(low) for pair, (low, _) in ranges.items()},
        "high": {pair: flat(high) for pair, (_, high) in ranges.items()},
        "masses": {name: flat(values) for name, values in masses.items()},
    }
    if s is not None:
        table.update(counted=flat(counted), support=flat(support(cast(Mass, bounds), counted, s)))
    return table
