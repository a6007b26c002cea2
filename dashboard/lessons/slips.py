"""Slips of the pen in a lesson file, which TOML accepts in silence or words for programmers."""

import re
import tomllib
from typing import Any

_SINGLE_QUOTES = "Put a formula's text in single quotes."
_HEADER = re.compile(r"^[ \t]*\[\[?[ \t]*([A-Za-z][\w -]*?)[ \t]*\]\]?[ \t]*(?:#.*)?$", re.MULTILINE)

# A private character that ``lost_backslashes`` puts before everything that TOML reads as an escape.
_MARK = "\ue000"
_FORMULA = re.compile(rf"(?<!\\)(?:\$\${_MARK}?\n([^$]*)\n\$\$|\$\$([^$]+)\$\$|\$([^$]+)\$)")
_NEVER_MEANT = re.compile(rf"{_MARK}(?:[\b\f\x1b]|\r(?!{_MARK}\n))")  # \beta, \frac, \epsilon, \rho
_NOT_MEANT_IN_FORMULA = re.compile(rf"(?<!\\){_MARK}[\n\t][A-Za-z]")  # \neq, \theta


def syntax_fault(source: str, fault: tomllib.TOMLDecodeError) -> str:
    """TOML's complaint, with the step that it is about and the likely remedy."""
    place = re.search(r"at line (\d+)", str(fault))
    lines = source.split("\n")[: int(place[1]) if place else None]
    step = len(_HEADER.findall("\n".join(lines)))
    if "\\" in lines[-1]:
        advice = f"A backslash between double quotes starts an escape. {_SINGLE_QUOTES}"
    else:
        advice = "Check that texts are in straight quotes, that spaces are plain ones, and that steps start [[step]]."
    return f"In step {step}: {fault}. {advice}" if step else f"{fault}. {advice}"


def stray_keys(source: str, content: dict[str, Any]) -> list[str]:
    """What stands outside the title and the steps, and so is never shown."""
    headers, slips = _HEADER.findall(source), []
    for key in content:
        if key in ("title", "step"):
            continue
        places = [number for number, header in enumerate(headers, 1) if header == key]
        slips += [f"Step {number} is left out: it starts with “{key}”, and not with [[step]]." for number in places]
        if not places:
            slips.append(f"“{key}” is not used: a lesson holds only a title and its steps, each under [[step]].")
    return slips


def lost_backslashes(source: str) -> list[str]:
    """The texts in which TOML took the start of a command, such as ``\\neq``, for an escape."""
    # Between single quotes the added escape stays six plain characters, so only real escapes get the mark.
    marked = tomllib.loads(re.sub(r"\\\S", lambda escape: rf"\u{ord(_MARK):04x}{escape[0]}", source))
    places = {"The title": marked["title"]}
    for number, step in enumerate(marked["step"], 1):
        places |= {f"In step {number}, “{key}”": value for key, value in step.items()}
    return [
        f"{place} has a backslash between double quotes, where it is lost. {_SINGLE_QUOTES}"
        for place, value in places.items()
        if any(map(_lost_one, value if isinstance(value, list) else [value]))
    ]


def _lost_one(value: Any) -> bool:
    formulas = ["".join(groups) for groups in _FORMULA.findall(str(value))]
    return bool(_NEVER_MEANT.search(str(value))) or any(map(_NOT_MEANT_IN_FORMULA.search, formulas))
