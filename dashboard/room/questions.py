"""What a room asks, and what counts as an answer to it."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from core import InputError
from dashboard.lessons.cards import Card, work_out
from dashboard.lessons.entries import MOST_CLASSES
from dashboard.lessons.facts import ROUNDING, fact, facts_at
from dashboard.lessons.files import load_all, parse
from dashboard.lessons.steps import Ask
from dashboard.pictures.catalogue import View
from dashboard.pictures.witnesses.board import SCALE, Testimony

from . import limits

Answer = int | float | Testimony  # a choice's position, a typed number, or a witness's word

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Question:
    place: str  # such as "1-mass, step 2"
    ask: Ask
    title: str
    words: str  # safe HTML
    choices: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    card: Card | None = None  # a teacher's own question has none
    plane: View | None = None  # the step's picture, if that is the plane

    def read(self, given: Any) -> Answer:
        """The answer that a phone sent."""
        if self.ask == Ask.NOTHING:
            raise InputError("This step has nothing to answer.")
        if self.ask == Ask.NUMBER:
            return _typed_number(given)
        if self.ask == Ask.WITNESS:
            return self._testimony(given)
        if not _is_among(given, range(len(self.choices))):
            raise InputError("Pick one of the choices.")
        return given

    def _testimony(self, given: Any) -> Testimony:
        classes, certainty = given if isinstance(given, list) and len(given) == 2 else ([], 0)
        positions = range(len(self.classes))
        if not (isinstance(classes, list) and classes and all(_is_among(one, positions) for one in classes)):
            raise InputError("Pick at least one class.")
        if certainty is None or not _is_among(certainty, range(1, SCALE + 1)):
            raise InputError(f"Say how sure you are, from 1 to {SCALE}.")
        return Testimony(tuple(sorted(set(classes))), certainty)

    def is_right(self, answer: Any) -> bool | None:
        """None where no answer is the right one."""
        card = self.card
        if card and self.ask == Ask.CHOICE:
            return answer in card.right
        if card and card.value is not None and card.tolerance is not None:
            return abs(answer - card.value) <= card.tolerance + ROUNDING
        return None

    def worded(self, answer: Any) -> str:
        if self.ask == Ask.NUMBER:
            return f"{answer:.15g}"
        if self.ask == Ask.WITNESS:
            named = " or ".join(self.classes[position] for position in answer.classes)
            return f"{named}, certainty {answer.certainty} of {SCALE}"
        return self.choices[answer]


def question_at(lesson_key: Any, step_number: Any) -> Question:
    """A lesson's step, worked out here so that no browser supplies its HTML. This can be slow."""
    lessons, _ = load_all()
    lesson = lessons.get(lesson_key) if isinstance(lesson_key, str) else None
    if lesson is None or not _is_among(step_number, range(1, len(lesson.steps) + 1)):
        raise InputError("There is no such lesson or step. Reload the page.")
    return _worked_out(lesson_key, lesson.source, step_number)


@lru_cache(maxsize=limits.QUESTIONS)
def _worked_out(lesson_key: str, source: str, step_number: int) -> Question:
    step = parse(source).steps[step_number - 1]
    card = work_out(step)
    return Question(
        place=f"{lesson_key}, {card.place}",
        ask=Ask.NOTHING if card.ask == Ask.GOAL else card.ask,
        title=card.title,
        words=card.text + card.question,
        choices=card.choices,
        classes=card.classes,
        card=card,
        plane=step.before if step.before and step.before.picture == "plane" else None,
    )


def probe_classes(question: Question) -> list[str]:
    """The classes of the step's plane. This can be slow."""
    if question.plane is None:
        raise InputError("This step does not show the plane.")
    return fact(facts_at(question.plane), "classes").split(", ")


def own_question(number: int, text: Any, classes: Any) -> Question:
    """A teacher's question to witnesses. Its classes are separated by commas or lines."""
    if not (isinstance(text, str) and 0 < len(text.strip()) <= limits.QUESTION_LENGTH):
        raise InputError(f"Write a question of at most {limits.QUESTION_LENGTH} characters.")
    parts = re.split(r"[,\n]", classes) if isinstance(classes, str) else []
    names = [part.strip() for part in parts if part.strip()]
    if not 2 <= len(set(names)) == len(names) <= MOST_CLASSES:
        raise InputError(f"Give 2 to {MOST_CLASSES} different classes, with commas between them.")
    if any("|" in name or len(name) > limits.CLASS_LENGTH for name in names):
        raise InputError(f"A class has at most {limits.CLASS_LENGTH} characters, and no “|”.")
    return Question(f"own question {number}", Ask.WITNESS, text.strip(), "", classes=names)


def _is_among(given: Any, allowed: range) -> bool:
    return type(given) is int and given in allowed


def _typed_number(given: Any) -> float:
    text = given.strip().replace("−", "-") if isinstance(given, str) else ""
    if _MAYBE_THOUSANDS.fullmatch(text):
        raise InputError(f"“{text}” can be read in two ways. Write it with a decimal point, or with no comma.")
    number = float(text.replace(",", ".")) if len(text) <= 40 and _NUMBER.fullmatch(text) else math.nan
    if not math.isfinite(number):
        raise InputError("Type a number, such as 0.25.")
    return number + 0.0  # turns -0 into 0
