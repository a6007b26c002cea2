"""What a room asks, and what counts as an answer to it."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

from core import InputError
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.entries import MOST_CLASSES
from dashboard.lesson_reader.facts import fact, facts_at
from dashboard.lesson_reader.files import load_all, parse
from dashboard.lesson_reader.steps import Ask
from dashboard.pictures.answer_board.answer_file import require_lasting
from dashboard.pictures.answer_board.board import SetAnswer, is_among
from dashboard.pictures.catalogue import as_view
from dashboard.pictures.shared.numbers import is_close, read_number

from . import limits

Answer = int | float | SetAnswer  # a choice's position, a typed number, or a set with a certainty


@dataclass(frozen=True)
class Question:
    """It holds plain values alone, and a room's file keeps them under these names."""

    place: str  # such as "1-mass, step 2"
    ask: Ask
    title: str
    words: str = ""  # safe HTML
    choices: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    lesson: str = ""  # a teacher's own question has none
    step: int = 0
    right: list[int] = field(default_factory=list)  # the positions of the right choices
    value: float | None = None  # the right number
    tolerance: float | None = None
    answer: str = ""  # the right answer in words
    explanation: str = ""  # safe HTML
    plane: str = ""  # the address of the step's picture, if that is the plane

    def read(self, given: Any) -> Answer:
        """The answer that a phone sent."""
        if self.ask == Ask.NOTHING:
            raise InputError("This step has nothing to answer.")
        if self.ask == Ask.NUMBER:
            if not (isinstance(given, str) and len(given) <= limits.NUMBER_LENGTH):
                raise InputError(f"Type a number of at most {limits.NUMBER_LENGTH} characters.")
            return read_number(given)
        if self.ask == Ask.WITNESS:
            return SetAnswer.read(given, len(self.classes))
        if not is_among(given, range(len(self.choices))):
            raise InputError("Pick one of the choices.")
        return given

    def is_right(self, answer: Any) -> bool | None:
        """None where no answer is the right one."""
        if self.ask == Ask.CHOICE:
            return answer in self.right
        if self.value is not None and self.tolerance is not None:
            return is_close(answer, self.value, self.tolerance)
        return None

    def worded(self, answer: Any) -> str:
        if self.ask == Ask.NUMBER:
            decimal, fraction = f"{answer:.15g}", Fraction(answer).limit_denominator(100_000)
            is_endless = float(decimal) != float(f"{answer:.12g}") and decimal == f"{float(fraction):.15g}"
            return str(fraction) if is_endless else decimal
        if self.ask == Ask.WITNESS:
            return answer.worded(self.classes)
        return self.choices[answer]


def question_at(lesson_key: Any, step_number: Any) -> Question:
    """A lesson's step, worked out here so that no browser supplies its HTML. This can be slow."""
    lessons, _ = load_all()
    lesson = lessons.get(lesson_key) if isinstance(lesson_key, str) else None
    if lesson is None or not is_among(step_number, range(1, len(lesson.steps) + 1)):
        raise InputError("There is no such lesson or step. Reload the page.")
    return _worked_out(lesson_key, lesson.source, step_number)


@lru_cache(maxsize=limits.QUESTIONS)
def _worked_out(lesson_key: str, source: str, step_number: int) -> Question:
    step = parse(source).steps[step_number - 1]
    place = f"{lesson_key}, {step.place}"
    try:
        card = work_out(step)
    except InputError:  # the page names the step's mistakes, and the room must get past it
        return Question(place, Ask.NOTHING, step.title, lesson=lesson_key, step=step_number)
    return Question(
        place=place,
        ask=Ask.NOTHING if card.ask == Ask.GOAL else card.ask,
        title=card.title,
        words=card.text + card.question,
        choices=card.choices,
        classes=card.classes,
        lesson=lesson_key,
        step=step_number,
        right=card.right,
        value=card.value,
        tolerance=card.tolerance,
        answer=card.answer,
        explanation=card.explanation,
        plane=step.before.address if step.before and step.before.picture == "plane" else "",
    )


def probe_classes(question: Question) -> list[str]:
    """The classes of the step's plane. This can be slow."""
    if not question.plane:
        raise InputError("This step does not show the plane.")
    return fact(facts_at(as_view(question.plane)), "classes").split(", ")


def own_question(number: int, text: Any, classes: Any) -> Question:
    """A teacher's question that asks for a set. Its classes are separated by commas or lines."""
    if not (isinstance(text, str) and 0 < len(text.strip()) <= limits.QUESTION_LENGTH):
        raise InputError(f"Write a question of at most {limits.QUESTION_LENGTH} characters.")
    parts = re.split(r"[,\n]", classes) if isinstance(classes, str) else []
    names = [part.strip() for part in parts if part.strip()]
    if not 2 <= len(set(names)) == len(names) <= MOST_CLASSES:
        raise InputError(f"Give 2 to {MOST_CLASSES} different classes, with commas between them.")
    if any("|" in name or len(name) > limits.CLASS_LENGTH for name in names):
        raise InputError(f"A class has at most {limits.CLASS_LENGTH} characters, and no “|”.")
    require_lasting(names)
    return Question(f"own question {number}", Ask.WITNESS, text.strip(), classes=names)
