"""Two witnesses' masses, and what each rule makes of them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dashboard.hosts.streamlit import component as live
from dashboard.pictures.shared.fields import Choice, Number, Numbers
from dashboard.pictures.shared.palette import looks
from dashboard.ui import markup
from dashboard.ui.settings import Settings

from .witnesses import SETS, SUSPECTS, Testimony, by_set, frames, hear, numbers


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


@dataclass(frozen=True)
class Scene:
    settings: Settings
    witnesses: tuple[Testimony, Testimony]
    rule: str

    def show(self, parts: list[str] | None = None) -> None:
        if parts is not None and not set(parts) & set(_PANELS):
            parts = [*parts, *_PANELS]
        content = {
            "parts": parts,
            "classes": [look._asdict() for look in looks(SUSPECTS)],
            "sets": [[SUSPECTS.index(suspect) for suspect in classes] for classes in SETS],
            "names": NAMES,
            "witnesses": self.witnesses,
            "rule": RULES[self.rule]._asdict(),
            "exact": [[name, None if np.isnan(value) else value] for name, value in self.facts().items()],
        }
        live.show("basics", content, self.settings, frames(self.witnesses, self.rule), key=self.settings.name)

    def facts(self) -> dict[str, Any]:
        found = numbers(np.array([self.witnesses]), self.rule)
        facts = {name: float(found[name][0]) for name in ("conflict", "distance")}
        for who, panel in zip(["witness 1", "witness 2", "combined"], found["panels"], strict=True):
            for key, word in {"mass": "mass", "bel": "belief", "pl": "plausibility", "bet": "pignistic"}.items():
                facts |= {f"{who} {word} {name}": float(v) for name, v in zip(NAMES, panel[key][0], strict=False)}
        return facts

    def show_rules(self) -> None:
        rows = []
        for key, rule in RULES.items():
            heard = hear([self.witnesses], key)
            masses = by_set(heard.combined)[0] if heard.defined[0] else np.full(len(NAMES), np.nan)
            cells = [markup.aside("", "0") if mass == 0 else markup.number(mass, 4) for mass in masses]
            rows.append([rule.name if heard.defined[0] else markup.aside(rule.name, "undefined: 0/0"), *cells])
        markup.table("The combined mass under each rule", ["Rule", *NAMES], rows)


def prepare(settings: Settings, parts: list[str] | None = None) -> Scene:
    if parts is None or "rule" in parts:
        settings.select("rule", "Combination rule", RULE, width=170)
    first, second = ((*settings.get(f"m{who}", MASSES[who]), settings.get(f"discount{who}", DISCOUNT)) for who in "12")
    return Scene(settings, (first, second), settings.get("rule", RULE))
