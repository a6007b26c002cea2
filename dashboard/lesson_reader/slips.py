"""Slips of the pen in a lesson file, which TOML accepts in silence or words for programmers."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .facts import slots
from .rich_text import left_as_typed
from .steps import Step

_KINDS = ("step", "exercise")
_SINGLE_QUOTES = "Put a formula's text in single quotes."

# A private character that ``lost_backslashes`` puts before everything that TOML reads as an escape.
_MARK = "\ue000"
_FORMULA = re.compile(rf"(?<!\\)(?:\$\${_MARK}?\n([^$]*)\n\$\$|\$\$([^$]+)\$\$|\$([^$]+)\$)")
_NEVER_MEANT = re.compile(rf"{_MARK}(?:[\b\f\x1b]|\r(?!{_MARK}\n))")  # \beta, \frac, \epsilon, \rho
_NOT_MEANT_IN_FORMULA = re.compile(rf"(?<!\\){_MARK}[\n\t][A-Za-z]")  # \neq, \theta


def entries(content: dict[str, Any]) -> Iterator[tuple[str, int, Any]]:
    """Each step or exercise, with its kind and number. One with single brackets is an entry of the wrong form."""
    for kind in _KINDS:
        found = content.get(kind, [])
        for number, entry in enumerate(found if isinstance(found, list) else [None], 1):
            yield kind, number, entry


def syntax_fault(source: str, fault: tomllib.TOMLDecodeError) -> str:
    """TOML's complaint, which names the line, with the likely remedy."""
    place = re.search(r"at line (\d+)", str(fault))
    if place and "\\" in source.split("\n")[int(place[1]) - 1]:
        return f"{fault}. A backslash between double quotes starts an escape. {_SINGLE_QUOTES}"
    return f"{fault}. Check that texts are in straight quotes, that spaces are plain, and that steps start [[step]]."


def stray_keys(content: dict[str, Any]) -> list[str]:
    """What stands outside the title and the steps, and so is never shown."""
    return [
        f"“{key}” is not used: a lesson holds only a title, a summary, [[step]]s and [[exercise]]s."
        for key, value in content.items()
        if key not in ("title", *_KINDS) and not (key == "summary" and isinstance(value, str))
    ]


def out_of_order(steps: list[Step]) -> list[str]:
    return [
        f"In {step.place}, “optional” is too early: optional steps come after all the others."
        for step, following in pairwise(steps)
        if step.kind == "Optional step" and following.is_lecture
    ]


def lost_backslashes(source: str) -> list[str]:
    """The texts in which TOML took the start of a command, such as ``\\neq``, for an escape."""
    # Between single quotes the added escape stays six plain characters, so only real escapes get the mark.
    marked = tomllib.loads(re.sub(r"\\\S", lambda escape: rf"\u{ord(_MARK):04x}{escape[0]}", source))
    places = {"The title": marked["title"], "The summary": marked.get("summary", "")}
    for kind, number, entry in entries(marked):
        if isinstance(entry, dict):
            places |= {f"In {kind} {number}, “{key}”": value for key, value in entry.items()}
    return [
        f"{place} has a backslash between double quotes, where it is lost. {_SINGLE_QUOTES}"
        for place, value in places.items()
        if any(map(_lost_one, value if isinstance(value, list) else [value]))
    ]


def _lost_one(value: Any) -> bool:
    formulas = ["".join(groups) for groups in _FORMULA.findall(str(value))]
    return bool(_NEVER_MEANT.search(str(value))) or any(map(_NOT_MEANT_IN_FORMULA.search, formulas))


def shown_as_typed(steps: list[Step]) -> list[str]:
    """The formulas and facts that students would see as their source."""
    slips = []
    for step in steps:
        for text in (step.text, step.question, step.hint, step.explanation, step.notes):
            for slot in slots(text):
                text = text.replace(slot, "0")
            slips += [
                f"In {step.place}, “{piece}” is shown as typed. Check its braces and its spelling."
                for piece in left_as_typed(text)
            ]
        slips += [
            f"In {step.place}, “{slot}” is shown as typed: a title or a choice cannot hold a fact."
            for text in (step.title, *step.choices)
            for slot in slots(text)
        ]
    return slips
