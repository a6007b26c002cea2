"""Lessons as text files. ``docs/teaching.md`` describes the format."""

import math
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from core import InputError
from core.data import as_lines, load
from dashboard.pictures.catalogue import View, as_view

from . import slips as lesson_slips

FOLDER_VARIABLE = "BELIEF_LAB_LESSONS"
TRENDS = ("It goes down", "It stays the same", "It goes up")

_BUILT_IN = Path(__file__).parent
_TEXTS = ("title", "view", "text", "question", "answer", "explanation")
_LISTS = ("controls", "reveal", "choices")
_SLOT = re.compile(r"\{\{(.*?)\}\}")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")
_ROUNDING = 1e-12  # what arithmetic leaves of a zero


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    question: str
    answer: str  # the name of a fact
    explanation: str
    before: View
    after: View
    controls: list[str]
    reveal: list[str]  # the parts that take the place of ``controls`` once the student has answered
    choices: list[str]

    def right_choice(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> int:
        return self.right_choices(before, after)[0]

    def right_choices(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[int]:
        """The choice that the computed facts bear out, or several that do so equally. A file never says which."""
        value = fact(after, self.answer)
        if self.choices == list(TRENDS) and not isinstance(value, str):
            earlier = fact(before, self.answer)
            if math.isclose(value, earlier, abs_tol=_ROUNDING):
                return [1]
            return [0 if value < earlier else 2]
        misses = [_miss(choice, value) for choice in self.choices]
        if min(misses) == math.inf:
            raise InputError(f"“{self.answer}” comes out as {worded(value)}, which is not among this step's choices.")
        return [position for position, miss in enumerate(misses) if miss <= min(misses) + _ROUNDING]


class Lesson(NamedTuple):
    title: str
    steps: list[Step]
    source: str
    slips: list[str]  # mistakes with which the lesson still runs
    file: str


def _miss(choice: str, value: Any) -> float:
    """How far a choice is from the value, or infinity if it is wrong."""
    choice = choice.strip()
    if isinstance(value, str):
        same = set(re.split(r"\s*,\s*", choice.casefold())) == set(value.casefold().split(", "))
        return 0 if same else math.inf
    if not _NUMBER.fullmatch(choice):
        return math.inf
    # A choice is right if it is the value, rounded to two decimals or to as many as the choice has.
    decimals = max(2, -int(Decimal(choice).as_tuple().exponent))
    miss = abs(float(choice) - value)
    return miss if miss <= 0.5 * 10**-decimals + _ROUNDING else math.inf


def fact(facts: Mapping[str, Any], name: str) -> Any:
    if name not in facts:
        near = get_close_matches(name, facts, 3, 0)
        raise InputError(f"This picture has no fact “{name}”. The nearest are: {'; '.join(near)}.")
    if facts[name] != facts[name]:
        raise InputError(f"“{name}” is undefined in this view.")
    return facts[name]


def worded(value: Any) -> str:
    """A fact in a sentence: three decimals, and more where those would hide a small number or round it to 1."""
    if isinstance(value, str):
        return value
    if abs(value) < _ROUNDING:
        return "0"
    if abs(value) < 0.005:
        return f"{value:.3g}"
    if 0.999 < value < 1 - _ROUNDING:
        return f"{1 - float(f'{1 - value:.1g}'):.13g}"
    return f"{round(value, 3):g}"


def filled(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """``text`` with each {{fact}} or {{before: fact}} replaced by its value."""

    def value(slot: re.Match[str]) -> str:
        name = slot[1].strip()
        return worded(fact(before if name.startswith("before:") else after, name.removeprefix("before:").strip()))

    return _SLOT.sub(value, text)


def _step(entry: Any) -> Step:
    if not isinstance(entry, dict):
        raise InputError("it should start with [[step]].")
    if strays := entry.keys() - {*_TEXTS, *_LISTS, "then"}:
        raise InputError(f"“{min(strays)}” is not one of {', '.join([*_TEXTS, *_LISTS])} or then.")
    for name in [*_TEXTS, *entry.keys() & {"then"}]:
        if not isinstance(entry.get(name), str):
            raise InputError(f"it needs “{name}”, as text in quotes.")
    for name in _LISTS:
        if not isinstance(entry.get(name, []), list):
            raise InputError(f"“{name}” should be a list in square brackets.")
    try:
        before = as_view(entry["view"])
    except InputError as expected:
        raise InputError(f"“view” should be {expected}.") from None
    pairs = parse_qsl(entry.get("then", "").rpartition("?")[2], keep_blank_values=True)
    changes = {name.strip(): text.strip() for name, text in pairs}
    return Step(
        **{name: entry[name] for name in _TEXTS if name != "view"},
        before=before,
        after=View(before.picture, before.settings | changes),
        controls=[str(control) for control in entry.get("controls", [])],
        reveal=[str(control) for control in entry.get("reveal", entry.get("controls", []))],
        choices=[str(choice) for choice in entry.get("choices") or TRENDS],
    )


def parse(source: str, file: str = "") -> Lesson:
    try:
        content = tomllib.loads(source)
    except tomllib.TOMLDecodeError as fault:
        raise InputError(lesson_slips.syntax_fault(source, fault)) from None
    slips = lesson_slips.stray_keys(source, content)
    if not (isinstance(content.get("title"), str) and isinstance(content.get("step"), list) and content["step"]):
        raise InputError(" ".join(["A lesson needs a title, and at least one [[step]].", *slips]))
    steps = []
    for number, entry in enumerate(content["step"], 1):
        try:
            steps.append(_step(entry))
        except InputError as fault:
            raise InputError(f"In step {number}, {fault}") from None
    return Lesson(content["title"], steps, source, slips + lesson_slips.lost_backslashes(source), file)


def load_all() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by file name, and what is wrong with the others. A teacher's file replaces ours of the same name."""
    lessons, faults, folders = {}, [], [_BUILT_IN]
    if own := os.environ.get(FOLDER_VARIABLE):
        folders.append(Path(own).expanduser())
        if not folders[-1].is_dir():
            faults.append(f"{FOLDER_VARIABLE} does not name a folder.")
        for path in sorted(folders[-1].glob("[!.]*.toml.txt")):
            faults.append(f"The lesson file {path.name} is left out. Its name should end in .toml.")
    for path in (path for folder in folders for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))):
        try:
            lessons[path.stem] = parse("".join(as_lines(load(path))), path.name)
        except InputError as fault:
            faults.append(f"The lesson file {path.name} is left out. {fault}")
    return lessons, faults
