"""From one [[step]] or [[exercise]] of a lesson file to a ``Step``."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from core import InputError
from dashboard.pictures.catalogue import View, as_view

from .facts import renamed
from .steps import TRENDS, Ask, Condition, Step

_MOST_CLASSES = 10
CLASSES_FORM = f"2 to {_MOST_CLASSES} different names, without a comma or a “|”"

_TEXTS = ("title", "view", "text", "question", "ask", "then", "answer", "right", "notes")
_SHARED_KEYS = dict.fromkeys(_TEXTS, str) | dict.fromkeys(("controls", "reveal", "choices", "classes"), list)
_KEYS: dict[str, dict[str, type]] = {
    "step": {**_SHARED_KEYS, "explanation": str, "recap": bool, "optional": bool},
    "exercise": {**_SHARED_KEYS, "hint": str, "solution": str, "goal": list},
}
_FORMS = {str: "text in quotes", list: "a list in square brackets", bool: "true or false, without quotes"}
_OWN_ASKS = {
    "step": (Ask.CHOICE, Ask.NUMBER, Ask.OPINION, Ask.WITNESS),
    "exercise": (Ask.CHOICE, Ask.NUMBER, Ask.GOAL),
}
_NEEDED = {
    Ask.NOTHING: (),
    Ask.CHOICE: ("question", "view", "answer"),
    Ask.NUMBER: ("question", "view", "answer"),
    Ask.OPINION: ("question", "choices"),
    Ask.WITNESS: ("question",),
    Ask.GOAL: ("question", "view", "goal", "then"),
}
_USED_BY = {
    "answer": (Ask.CHOICE, Ask.NUMBER),
    "choices": (Ask.CHOICE, Ask.OPINION),
    "right": (Ask.CHOICE,),
    "tolerance": (Ask.NUMBER,),
    "classes": (Ask.WITNESS,),
    "goal": (Ask.GOAL,),
}
_CONDITION = re.compile(r"\s*([^=<>]+?)\s*([=<>])\s*([^=<>]+?)\s*")


def mistakes_in(entry: Any, kind: str) -> list[str]:
    """All that is wrong with an entry's form, each to follow “In step 2, ”. ``kind`` is "step" or "exercise"."""
    if not isinstance(entry, dict):
        return [f"it should start with [[{kind}]]."]
    return list(_mistyped(entry, kind)) or list(_misfitting(entry, kind))


def _mistyped(entry: dict[str, Any], kind: str) -> Iterator[str]:
    types = _KEYS[kind]
    for name, value in entry.items():
        if name == "tolerance":
            if type(value) not in (int, float) or not 0 <= value < float("inf"):
                yield "“tolerance” should be a number, 0 or more, without quotes."
        elif name not in types:
            yield f"“{name}” is not one of {', '.join(types)} or tolerance."
        elif not isinstance(value, types[name]):
            yield f"“{name}” should be {_FORMS[types[name]]}."
    if "ask" in entry and entry["ask"] not in _OWN_ASKS[kind]:
        yield f"“ask” should be one of {', '.join(_OWN_ASKS[kind])}."


def _misfitting(entry: dict[str, Any], kind: str) -> Iterator[str]:
    ask = _ask(entry, kind)
    needed = ("question", "choices") if "right" in entry else _NEEDED[ask]
    for name in ("title", *needed, *(("hint", "solution") if kind == "exercise" else ())):
        if name not in entry or entry[name] == []:
            yield f"it needs “{name}”."
    for name, asks in _USED_BY.items():
        if name in entry and ask not in asks:
            yield f"“{name}” is not used where “ask” is {ask}."
    if entry.get("recap") and ask != Ask.NOTHING:
        yield "a recap asks no question."
    if "right" in entry and "answer" in entry:
        yield "give either “answer” or “right”, not both."
    if "right" in entry and entry["right"] not in _texts(entry, "choices"):
        yield "“right” should repeat one of the choices, letter for letter."
    if "view" in entry:
        try:
            as_view(entry["view"])
        except InputError as expected:
            yield f"“view” should be {expected}."
    else:
        yield from (f"“{name}” needs a “view”." for name in ("then", "controls", "reveal") if entry.get(name))
    for condition in _texts(entry, "goal"):
        if not _CONDITION.fullmatch(condition):
            yield f"the goal “{condition}” should be a fact, then =, < or >, then a value."
    if "classes" in entry and not are_classes(_texts(entry, "classes")):
        yield f"“classes” should be {CLASSES_FORM}."


def are_classes(names: list[str]) -> bool:
    plain = all(name.strip() and not re.search(r"[,|]", name) for name in names)
    return plain and 2 <= len(set(names)) == len(names) <= _MOST_CLASSES


def _texts(entry: dict[str, Any], name: str) -> list[str]:
    return [str(item) for item in entry.get(name, [])]


def _ask(entry: dict[str, Any], kind: str) -> Ask:
    if "ask" in entry:
        return Ask(entry["ask"])
    if "goal" in entry:
        return Ask.GOAL
    if kind == "exercise":
        return Ask.CHOICE if "choices" in entry else Ask.NUMBER
    return Ask.CHOICE if entry.keys() & {"question", "answer", "choices", "right"} else Ask.NOTHING


def as_step(entry: dict[str, Any], kind: str, number: int) -> Step:
    """An entry that has no ``mistakes_in`` it."""
    ask, before, after = _ask(entry, kind), None, None
    if "view" in entry:
        before = as_view(entry["view"])
        pairs = parse_qsl(entry.get("then", "").rpartition("?")[2], keep_blank_values=True)
        after = View(before.picture, before.settings | {name.strip(): text.strip() for name, text in pairs})
    conditions = [_CONDITION.fullmatch(condition) for condition in _texts(entry, "goal")]
    return Step(
        place=f"{kind} {number}",
        ask=ask,
        **{name: entry.get(name, "") for name in ("title", "text", "question", "answer", "right", "hint", "notes")},
        explanation=entry.get("solution", entry.get("explanation", "")),
        tolerance=entry.get("tolerance"),
        goal=[Condition(renamed(found[1]), found[2], found[3]) for found in conditions if found],
        before=before,
        after=after,
        controls=list(map(renamed, _texts(entry, "controls"))),
        reveal=list(map(renamed, _texts(entry, "reveal" if "reveal" in entry else "controls"))),
        choices=_texts(entry, "choices") or (list(TRENDS) if ask == Ask.CHOICE else []),
        classes=_texts(entry, "classes"),
        kind="Optional step" if entry.get("optional") else kind.capitalize(),
    )
