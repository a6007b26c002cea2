"""Two sources' masses, and what each rule makes of them."""

from collections.abc import Sequence
from typing import Any

from core.belief import COMBINATION_RULES
from dashboard.pictures.shared.palette import looks
from dashboard.pictures.shared.payload import Picture
from dashboard.settings.addresses import Settings
from dashboard.settings.fields import Choice, Flag, Number, Numbers

from .combination import SETS, SUSPECTS, Percents, facts, subset_names
from .suspects import LONGEST_NAME, RESERVED, Suspects
from .tables import rule_table, set_tables

TITLE = "Basics"
LEAD = "Two witnesses, three suspects. Drag a mass: a witness's stake on exactly that subset of suspects."
_PANELS = {"witness 1": "masses 1", "witness 2": "masses 2", "combination": "combined masses"}  # full, and bare
_SUMMARIES = ("bel-pl", "triangles", "sentence")  # what a full panel adds to a bare one
_FIGURES = (*_PANELS, *_PANELS.values(), "product-grid", "sets")
_MARKS = ("belief", "plausibility", "pignistic")  # on the sets and their axis
PARTS = (*_FIGURES, *_SUMMARIES, *_MARKS, "covered", "discount", "rule", "names", "downloads")
_ON_PAGE = (*_PANELS.values(), "product-grid", "triangles", "sentence", "discount", "rule", "names", "downloads")
_ON_PAGE_ALONE = ("presets", "switch", "every rule", "words")
LIVE = ("rule", "conflict", "distance", "witness *", "combined *")


def _as_settings(first: Percents, second: Percents) -> dict[str, Any]:
    return {"m1": first[:-1], "discount1": first[-1], "m2": second[:-1], "discount2": second[-1]}


_START = ((50, 0, 0, 20, 0, 0, 30, 0), (0, 30, 10, 0, 0, 20, 40, 0))
_FIRST_RULE = "dempster"
_PRESETS = (
    {
        "title": "Zadeh's example",
        "about": "Each is almost sure of a different suspect, and both give the third 1%",
        "settings": _as_settings((99, 0, 1, 0, 0, 0, 0, 0), (0, 99, 1, 0, 0, 0, 0, 0)),
    },
    {
        "title": "Total conflict",
        "about": "Each is certain of a different suspect",
        "settings": _as_settings((100, 0, 0, 0, 0, 0, 0, 0), (0, 100, 0, 0, 0, 0, 0, 0)),
    },
    {
        "title": "Ignorance or a toss-up",
        "about": "One knows nothing, and the other knows that the chances are even",
        "settings": _as_settings((0, 0, 0, 0, 0, 0, 100, 0), (34, 33, 33, 0, 0, 0, 0, 0)),
    },
    {
        "title": "Start again",
        "about": "Back to the first example",
        "settings": {**_as_settings(*_START), "rule": _FIRST_RULE},
    },
)


def _read_percents(settings: Settings, number: int) -> Percents:
    *start, discount = _START[number - 1]
    masses = Numbers(tuple(Number(0, 100, mass) for mass in start), total=100)
    return (*settings.get(f"m{number}", masses), settings.get(f"discount{number}", Number(0, 100, discount)))


def _shown(parts: Sequence[str]) -> list[str]:
    """``parts``, and those that the full panels among them stand for."""
    bare = [_PANELS[part] for part in parts if part in _PANELS]
    return [*parts, *bare, *_SUMMARIES] if bare else list(parts)


def _with_a_figure(parts: Sequence[str]) -> list[str]:
    return list(parts) if set(parts) & set(_FIGURES) else [*parts, *_PANELS]


def _rule_field() -> Choice:
    return Choice({key: rule.name for key, rule in COMBINATION_RULES.items()}, preferred=_FIRST_RULE)


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    shown = _shown(_with_a_figure(parts))
    found = {name for name, part in (("rule", "rule"), ("suspects", "names")) if part in shown}
    needs_python = rule_table(settings.get("rule", _rule_field()), _START)["answer"] is not None
    for number in (1, 2):
        if f"masses {number}" in shown and not needs_python:
            found |= {f"m{number}", f"discount{number}"} if "discount" in shown else {f"m{number}"}
    return found


def draw(settings: Settings) -> Picture:
    rule = settings.get("rule", _rule_field())
    sources = (_read_percents(settings, 1), _read_percents(settings, 2))
    suspects = settings.get("suspects", Suspects())
    parts = None if settings.parts is None else _with_a_figure(settings.parts)
    subsets = ["", *subset_names(suspects)[: len(SETS)]]
    chosen = [settings.get(key, Choice({name: name for name in subsets})) for key in ("subset", "versus")]
    content = {
        "parts": parts,
        "shown": _shown(parts) if parts else [*_ON_PAGE, *_ON_PAGE_ALONE],
        "classes": [look._asdict() for look in looks(SUSPECTS)],
        "sets": [[SUSPECTS.index(suspect) for suspect in classes] for classes in SETS],
        "subsets": [subsets.index(name) - 1 for name in chosen if name],
        "suspects": suspects,
        "naming": {"usual": SUSPECTS, "longest": LONGEST_NAME, "reserved": RESERVED},
        **_as_settings(*sources),
        "rule": rule,
        "beliefs": settings.get("beliefs", Flag()),
        "rules": {key: rule_table(key, sources) for key in COMBINATION_RULES},
        "tables": set_tables(),
        "presets": _PRESETS,
    }
    return Picture("basics/basics.js", content, facts=lambda: {"rule": rule, **facts(sources, rule, suspects)})
