"""What may weaken a lesson that has no mistake. Only ``check`` tells of it, and nothing stops for it."""

import re
from collections.abc import Iterator
from itertools import combinations

from core import InputError
from dashboard.pictures.answer_board.answer_file import require_lasting

from .cards import Card
from .facts import slots
from .steps import Step

_DECIMAL = re.compile(r"\d+\.\d+")
_SIGN = r"\s*(?:[×÷+−*/]|\\times|\\cdot|\\div)\s*"
_TYPED_SUM = re.compile(rf"\d+\.\d+{_SIGN}\d+(?:\.\d+)?|\d+{_SIGN}\d+\.\d+")


def advice(cards: list[tuple[Step, Card]]) -> Iterator[str]:
    for (step, card), (later, later_card) in combinations(cards, 2):
        if not later.answer or later.after not in (step.before, step.after):
            continue
        if _shows_reveal(step, later):
            yield f"In {step.place}, the picture already shows what {later.place} reveals."
        elif _states_answer(card, later_card):
            yield f"In {step.place}, the text holds {later_card.answer}, which is the answer to {later.place}."
    for step, _ in cards:
        solution = step.explanation
        for slot in slots(solution):
            solution = solution.replace(slot, "fact")
        if step.is_exercise and step.before and (typed := _TYPED_SUM.search(solution)):
            yield f"In {step.place}, “{typed[0]}” is typed, so it will not follow the view. Write it with facts."
    for step, card in cards:
        if card.classes:
            try:
                require_lasting(card.classes)
            except InputError as fault:
                yield f"In {step.place}: {fault}"


def _shows_reveal(step: Step, later: Step) -> bool:
    """Whether ``step`` shows the view that ``later`` ends on, with the parts that tell its answer."""
    telling = set(later.reveal)
    if later.after == later.before:
        telling -= set(later.controls)
        if not telling:
            return False
    pictures = [(step.before, step.controls), (step.after, step.reveal)]
    return any(view == later.after and telling <= set(parts) for view, parts in pictures)


def _states_answer(card: Card, later: Card) -> bool:
    """Whole numbers are too common to tell by."""
    if not _DECIMAL.fullmatch(later.answer):
        return False
    decimals = len(later.answer.partition(".")[2])
    numbers = _DECIMAL.findall(card.text + card.question + card.explanation)
    return any(round(float(number), max(decimals, 2)) == float(later.answer) for number in numbers)
