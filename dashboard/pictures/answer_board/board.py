"""What ``board.js`` shows of a room's answers, at every discount."""

from collections import Counter
from typing import Any

import numpy as np

from core import InputError, Mass
from core.belief import COMBINATION_RULES
from core.crowd import Crowd
from dashboard.pictures.shared.palette import looks

from .sentences import DOGMATIC, TOTAL_CONFLICT, conflict_text, why

SCALE = 5
DISCOUNTS = np.arange(21) / 20
_MOST_ROWS = 7  # of sets in a list, where the last may stand for all the others

SetAnswer = tuple[tuple[int, ...], int]  # places in the list of classes, and a certainty from 1 to SCALE


def board(classes: list[str], given: list[SetAnswer], rule: str) -> dict[str, Any]:
    """The ``Board`` of ``board.js``, for one answer or more."""
    if rule not in COMBINATION_RULES:
        raise InputError(f"Unknown rule {rule!r}: choose among {', '.join(COMBINATION_RULES)}.")
    answers = sorted(given)
    levels = Mass([0, 1], [[0]], [1]).discount(1 - np.arange(1, SCALE + 1) / SCALE)
    outcomes = _outcomes(classes, answers, rule)
    return {
        "classes": [look._asdict() for look in looks(classes)],
        "rule": rule,
        "rules": [[key, described.name] for key, described in COMBINATION_RULES.items()],
        "count": len(answers),
        "groups": _groups(answers),
        "stops": [
            {"discount": float(discount), "levels": levels.discount(discount).bel(0).tolist(), **outcome}
            for discount, outcome in zip(DISCOUNTS, outcomes, strict=True)
        ],
    }


def _groups(answers: list[SetAnswer]) -> list[dict[str, Any]]:
    """For each set, most chosen first, how many gave it each certainty."""
    tally = Counter(answers)
    sets = [chosen for chosen, _ in Counter(chosen for chosen, _ in answers).most_common()]
    counts = np.array([[tally[chosen, level] for level in range(1, SCALE + 1)] for chosen in sets])
    return _rows(sets, counts, "counts")


def _rows(sets: list[Any], values: np.ndarray, name: str) -> list[dict[str, Any]]:
    """A short list of sets with their values. Those that do not fit are added up in a last row."""
    shown = len(sets) if len(sets) <= _MOST_ROWS else _MOST_ROWS - 1
    rows = [{"set": list(sets[k]), "others": 0, name: values[k].tolist()} for k in range(shown)]
    if shown < len(sets):
        rows.append({"set": [], "others": len(sets) - shown, name: values[shown:].sum(axis=0).tolist()})
    return rows


def _outcomes(classes: list[str], answers: list[SetAnswer], rule: str) -> list[dict[str, Any]]:
    sets, certainties = zip(*answers, strict=True)
    members = np.array([[place in chosen for place in range(len(classes))] for chosen in sets])
    crowd = Crowd(members, np.array(certainties) / SCALE, DISCOUNTS)
    results: list[Mass | None]
    try:
        results = crowd.combined(rule)
        refusal = DOGMATIC if COMBINATION_RULES[rule].refuses_dogmatic else TOTAL_CONFLICT
    except InputError as error:  # a rule without a shortcut for simple masses can pass a limit of `combine`
        results, refusal = [None] * len(DISCOUNTS), f"This rule cannot combine these answers. {error} Try the average."
    return [
        {
            "conflict": {"value": float(conflict), "text": conflict_text(conflict, log_agreement)},
            "result": result and _result(result),
            "sentence": why(rule, result, classes, conflict, discount) if result else refusal,
        }
        for result, conflict, log_agreement, discount in zip(
            results, crowd.conflict, crowd.log_agreement, DISCOUNTS, strict=True
        )
    ]


def _result(combined: Mass) -> dict[str, Any]:
    values = combined.values
    order = np.argsort(-values, kind="stable")[: np.count_nonzero(values)]
    sets = combined.focal_sets
    belief, plausibility = combined.intervals()
    return {
        "masses": _rows([sets[k] for k in order], values[order], "mass"),
        "belief": belief.tolist(),
        "plausibility": plausibility.tolist(),
    }
