"""What the browser needs to show a mass at any C: its bounds at both ends, and its turning points."""

from typing import Any

import numpy as np

from core import Mass, decision_ranges, idm
from core.atypicality.operators import OPERATORS, PAIRS, open_world
from core.belief.frames import Frame
from core.belief.idm import support
from dashboard.pictures.shared.fields import Choice
from dashboard.pictures.shared.palette import open_looks

PAIR = Choice({key: pair.name for key, pair in PAIRS.items()}, "cf2")
_CAPTIONS = {
    "cf1": ("closed", "doubt: any known class"),
    "cf2": ("open", "doubt: an unknown class"),
    "cf3": ("open", "doubt: anything at all"),
}


def describe(frame: Frame, s: float, hard: bool = True) -> dict[str, Any]:
    """The classes, the pairs, and each operator's bounds at C = 0, which are the same for every mass."""
    operators = {}
    for key, operator in OPERATORS.items():
        bel, pl = operator(idm(np.zeros(len(frame))), 0).intervals()
        world, motto = _CAPTIONS[key]
        operators[key] = {
            "name": PAIRS[key].name,
            "world": world,
            "motto": motto,
            "bel": bel.tolist(),
            "pl": pl.tolist(),
        }
    return {
        "classes": [look._asdict() for look in open_looks(frame)],
        "pairs": {key: pair._asdict() for key, pair in PAIRS.items()},
        "operators": operators,
        "s": s,
        "hard": hard,
    }


def answer_table(m: Mass, n_counted: np.ndarray, s: float, exact: bool) -> dict[str, Any]:
    """The table that ``live/answers.js`` reads: lists if ``exact``, or else arrays to be packed."""

    def flat(values: np.ndarray) -> Any:
        values = np.nan_to_num(values.ravel(), nan=-1.0)  # no C is as low as the end of an empty range
        return values.tolist() if exact else values

    bel, pl = open_world(m).intervals()
    ranges = {pair: decision_ranges(m, pair) for pair in PAIRS}
    return {
        "counted": flat(n_counted),
        "support": flat(support(m, n_counted, s)),
        "bel": flat(bel),
        "pl": flat(pl),
        "low": {pair: flat(low) for pair, (low, _) in ranges.items()},
        "high": {pair: flat(high) for pair, (_, high) in ranges.items()},
    }
