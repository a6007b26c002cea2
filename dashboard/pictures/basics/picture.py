"""Two witnesses' masses, and what each rule makes of them."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from dashboard.pictures.shared.fields import Choice, Number, Numbers
from dashboard.pictures.shared.palette import looks
from dashboard.pictures.shared.payload import Picture
from dashboard.pictures.shared.settings import Settings

from .witnesses import SETS, SUSPECTS, Testimony, frames, numbers

TITLE = "Basics"
LEAD = "Two witnesses, three suspects. Drag a mass: how much a witness stakes on exactly that claim."


class Rule(NamedTuple):
    name: str
    does: str


RULES = {
    "dempster": Rule("Dempster", "Dempster's rule drops the conflict and scales up the rest"),
    "conjunctive": Rule("Conjunctive", "The conjunctive rule keeps the conflict, as mass on “none of them”"),
    "yager": Rule("Yager", "Yager's rule turns the conflict into ignorance, as mass on “anyone”"),
    "dubois_prade": Rule("Dubois-Prade", "Where they clash, Dubois and Prade's rule keeps the suspects of both"),
    "pcr6": Rule("PCR6", "PCR6 gives each clash back to the two claims, in proportion to their masses"),
    "disjunctive": Rule(
        "Disjunctive", "The disjunctive rule trusts only that one is right, and keeps the suspects of both"
    ),
    "average": Rule("Average", "The average takes the mean of the two masses on each set"),
}
RULE = Choice({key: rule.name for key, rule in RULES.items()})
DISCOUNT = Number(0, 100, 0)
_STARTS = {"1": (50, 0, 0, 20, 0, 0, 30), "2": (0, 30, 10, 0, 0, 20, 40)}
MASSES = {who: Numbers(tuple(Number(0, 100, m) for m in start), total=100) for who, start in _STARTS.items()}
TESTIMONIES = ("m1", "m2", "discount1", "discount2")
PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "Zadeh's example": (
        "Each is almost sure of a different suspect, and both give the gardener 1%",
        {"m1": (99, 0, 1, 0, 0, 0, 0), "m2": (0, 99, 1, 0, 0, 0, 0)},
    ),
    "Total conflict": (
        "Each is certain of a different suspect",
        {"m1": (100, 0, 0, 0, 0, 0, 0), "m2": (0, 100, 0, 0, 0, 0, 0)},
    ),
    "Ignorance or a toss-up": (
        "One knows nothing, and the other knows that the chances are even",
        {"m1": (0, 0, 0, 0, 0, 0, 100), "m2": (34, 33, 33, 0, 0, 0, 0)},
    ),
    "Start again": ("Back to the first example", {"rule": None}),
}
_PANELS = ("witness 1", "witness 2", "combination")
PARTS = (*_PANELS, "discount", "rule", "downloads")
NAMES = (*(" or ".join(classes) for classes in SETS[:-1]), "anyone", "none of them")


def _facts(witnesses: tuple[Testimony, Testimony], rule: str) -> dict[str, Any]:
    found = numbers(np.array([witnesses]), rule)
    facts = {name: float(found[name][0]) for name in ("conflict", "distance")}
    for who, panel in zip(["witness 1", "witness 2", "combined"], found["panels"], strict=True):
        for key, word in {"mass": "mass", "bel": "belief", "pl": "plausibility", "bet": "pignistic"}.items():
            facts |= {f"{who} {word} {name}": float(v) for name, v in zip(NAMES, panel[key][0], strict=False)}
    return facts


def read_witnesses(settings: Settings) -> tuple[Testimony, Testimony]:
    first, second = ((*settings.get(f"m{who}", MASSES[who]), settings.get(f"discount{who}", DISCOUNT)) for who in "12")
    return first, second


def draw(settings: Settings) -> Picture:
    rule = settings.select("rule", "Combination rule", RULE, "rule", width=170)
    witnesses, parts = read_witnesses(settings), settings.parts
    if parts is not None and not set(parts) & set(_PANELS):
        parts = [*parts, *_PANELS]
    content = {
        "parts": parts,
        "classes": [look._asdict() for look in looks(SUSPECTS)],
        "sets": [[SUSPECTS.index(suspect) for suspect in classes] for classes in SETS],
        "names": NAMES,
        "witnesses": witnesses,
        "rule": RULES[rule]._asdict(),
        "exact": [[name, None if np.isnan(value) else value] for name, value in _facts(witnesses, rule).items()],
    }
    return Picture("basics/basics.js", content, frames(witnesses, rule), facts=partial(_facts, witnesses, rule))
