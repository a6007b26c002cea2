"""A room's answers as CSV. No row can be traced to a browser, or linked to a row of another question."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import pandas as pd

from core import InputError
from core.data import made_with, to_csv
from dashboard.pictures.answer_board.answer_file import answer_file

from .questions import Question
from .state import Room

_COLUMNS = ["question", "title", "round", "answer", "votes", "right"]
_VERDICTS = {True: "yes", False: "no", None: ""}


def results(room: Room) -> bytes:
    """How often each answer was given."""
    rows = []
    for question, number, tally in _answered_rounds(room):
        for answer in range(len(question.choices)) or sorted(tally):
            # A spreadsheet would read 1/3 as a date.
            words = f"{answer:.15g}" if isinstance(answer, float) else question.worded(answer)
            verdict = _VERDICTS[question.is_right(answer)]
            rows.append([question.place, question.title, number, words, tally[answer], verdict])
    return to_csv(pd.DataFrame(rows, columns=_COLUMNS).assign(made_with=made_with({"room": room.code})))


def set_answers(room: Room, classes: Any) -> bytes:
    """The answers to all questions about these classes, which together make one table of labels."""
    answers = [
        (f"{question.title} ({question.place}, round {number})", answer)
        for question, number, tally in _answered_rounds(room)
        if classes and question.classes == classes
        for answer in sorted(tally.elements())
    ]
    if not answers:
        raise InputError("No witness has answered about these classes.")
    return answer_file(answers, classes, room.code)


def _answered_rounds(room: Room) -> Iterator[tuple[Question, int, Counter[Any]]]:
    for poll in room.polls:
        for number, held in enumerate(poll.rounds, 1):
            if held.answers:
                yield poll.question, number, Counter(held.answers.values())
