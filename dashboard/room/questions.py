"""What a room asks, and what counts as an answer to it."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from core import InputError
from dashboard.lesson_reader.cards import examine
from dashboard.lesson_reader.entries import CLASSES_FORM, are_classes
from dashboard.lesson_reader.files import load_all, parse
from dashboard.lesson_reader.steps import Ask
from dashboard.pictures.answer_board.answer_file import require_lasting
from dashboard.pictures.answer_board.board import SCALE, SetAnswer
from dashboard.pictures.shared.numbers import is_close, read_number

from . import limits

Answer = int | float | SetAnswer  # a choice's position, a typed number, or a set with a certainty

_AS_ON_CARD = ("choices", "classes", "right", "value", "tolerance", "answer", "explanation")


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

    def read(self, given: Any) -> Answer:
        """The answer that a phone sent."""
        if self.ask == Ask.NOTHING:
            raise InputError("This step has nothing to answer.")
        if self.ask == Ask.NUMBER:
            if not (isinstance(given, str) and len(given) <= limits.NUMBER_LENGTH):
                raise InputError(f"Type a number of at most {limits.NUMBER_LENGTH} characters.")
            return read_number(given)
        if self.ask == Ask.WITNESS:
            return _set_answer(given, len(self.classes))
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
            chosen, certainty = answer
            return f"{' or '.join(self.classes[place] for place in chosen)}, certainty {certainty} of {SCALE}"
        return self.choices[answer]


def is_among(given: Any, allowed: range) -> bool:
    return type(given) is int and given in allowed


def _set_answer(given: Any, n_classes: int) -> SetAnswer:
    match given:
        case [[_, *_] as chosen, certainty] if is_among(certainty, range(1, SCALE + 1)):
            if all(is_among(place, range(n_classes)) for place in chosen):
                return tuple(sorted(set(chosen))), certainty
    raise InputError(f"Tick at least one class, and say how sure you are, from 1 to {SCALE}.")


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
    unasked = Question(f"{lesson_key}, {step.place}", Ask.NOTHING, step.title, lesson=lesson_key, step=step_number)
    card, _ = examine(step)
    if card is None:  # the page names the step's mistakes, and the room must get past it
        return unasked
    return replace(
        unasked,
        ask=Ask.NOTHING if card.ask == Ask.GOAL else card.ask,
        words=card.text + card.question,
        **{name: getattr(card, name) for name in _AS_ON_CARD},
    )


def own_question(number: int, text: Any, classes: Any) -> Question:
    """A teacher's question that asks for a set. Its classes are separated by commas or lines."""
    if not (isinstance(text, str) and 0 < len(text.strip()) <= limits.QUESTION_LENGTH):
        raise InputError(f"Write a question of at most {limits.QUESTION_LENGTH} characters.")
    parts = re.split(r"[,\n]", classes) if isinstance(classes, str) else []
    names = [part.strip() for part in parts if part.strip()]
    if not are_classes(names) or max(map(len, names)) > limits.CLASS_LENGTH:
        raise InputError(f"The classes should be {CLASSES_FORM}, of at most {limits.CLASS_LENGTH} characters each.")
    require_lasting(names)
    return Question(f"own question {number}", Ask.WITNESS, text.strip(), classes=names)
