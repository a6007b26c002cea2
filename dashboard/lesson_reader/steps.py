"""What a lesson consists of, and which choice of a step is right."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from core import InputError
from dashboard.pictures.catalogue import View
from dashboard.pictures.shared.numbers import ROUNDING, worded

from .facts import fact

TRENDS = ("It goes down", "It stays the same", "It goes up")

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")


class Ask(StrEnum):
    """What a step asks for."""

    NOTHING = "nothing"
    CHOICE = "choice"
    NUMBER = "number"
    OPINION = "opinion"  # a choice with no right answer
    WITNESS = "witness"  # a set of classes and a certainty
    GOAL = "goal"  # to move the picture until some conditions hold


class Condition(NamedTuple):
    """A part of a goal, such as ``conflict > 0.5``."""

    fact: str
    sign: str  # =, < or >
    value: str

    def holds(self, facts: Mapping[str, Any]) -> bool:
        found = fact(facts, self.fact)
        if self.sign == "=":
            return _miss(self.value, found) < math.inf
        if isinstance(found, str) or not _NUMBER.fullmatch(self.value):
            raise InputError(f"“{' '.join(self)}” compares something that is not a number.")
        excess = found - float(self.value)
        return excess > ROUNDING if self.sign == ">" else excess < -ROUNDING


@dataclass(frozen=True)
class Step:
    """A step or an exercise. What it does not have is empty, or None."""

    place: str  # such as "step 2" or "exercise 1"
    ask: Ask
    title: str
    text: str
    question: str
    answer: str  # the name of a fact
    right: str  # the right one of choices in words
    tolerance: float | None
    goal: list[Condition]
    hint: str
    explanation: str  # or an exercise's worked solution
    notes: str
    before: View | None
    after: View | None
    controls: list[str]
    reveal: list[str]  # the parts that take the place of ``controls`` once the student has answered
    choices: list[str]
    classes: list[str]  # those among which a witness chooses
    kind: str  # "Step", "Optional step" or "Exercise"

    @property
    def is_exercise(self) -> bool:
        return self.kind == "Exercise"

    @property
    def is_lecture(self) -> bool:
        return self.kind == "Step"

    def right_choices(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[int]:
        """The choice that the computed facts bear out, or several that do so equally. Only words name theirs."""
        if self.right:
            return [self.choices.index(self.right)]
        value = fact(after, self.answer)
        if self.choices == list(TRENDS) and not isinstance(value, str):
            earlier = fact(before, self.answer)
            if math.isclose(value, earlier, abs_tol=ROUNDING):
                return [1]
            return [0 if value < earlier else 2]
        misses = [_miss(choice, value) for choice in self.choices]
        if min(misses) == math.inf:
            raise InputError(f"“{self.answer}” comes out as {worded(value)}, which is not among this step's choices.")
        return [position for position, miss in enumerate(misses) if miss <= min(misses) + ROUNDING]


class Lesson(NamedTuple):
    title: str
    steps: list[Step]  # the exercises come last
    source: str
    slips: list[str]  # mistakes with which the lesson still runs
    file: str
    summary: str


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
    return miss if miss <= 0.5 * 10**-decimals + ROUNDING else math.inf
