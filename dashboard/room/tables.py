"""A room's answers as CSV. No row can be traced to a browser, or linked to a row of another question."""

from collections import Counter
from itertools import count
from typing import Any

import pandas as pd

from core import InputError
from core.data import made_with, to_csv
from dashboard.pictures.answer_board.answer_file import answer_file
from dashboard.pictures.answer_board.board import answer_rows

from .state import Room

_COLUMNS = ["question", "title", "round", "answer", "votes", "right"]
_VERDICTS = {True: "yes", False: "no", None: ""}


def results(room: Room) -> bytes:
    """How often each answer was given, in each round that had any."""
    rows = []
    for poll in room.polls:
        question = poll.question
        for number, held in enumerate(poll.rounds, 1):
            tally: Counter[Any] = Counter(held.answers.values())
            if not tally:
                continue
            for answer in range(len(question.choices)) or sorted(tally):
                verdict = _VERDICTS[question.is_right(answer)]
                # A spreadsheet would read 1/3 as a date.
                words = f"{answer:.15g}" if isinstance(answer, float) else question.worded(answer)
                rows.append([question.place, question.title, number, words, tally[answer], verdict])
    return to_csv(pd.DataFrame(rows, columns=_COLUMNS).assign(made_with=made_with({"room": room.code})))


def set_answers(room: Room, classes: Any) -> bytes:
    """The answers to all questions about these classes, which together make one table of labels."""
    tables = []
    annotators = (f"witness {number}" for number in count(1))
    for poll in room.polls:
        question = poll.question
        if not question.classes or question.classes != classes:
            continue
        for number, held in enumerate(poll.rounds, 1):
            given: list[Any] = list(held.answers.values())
            if given:
                named = {next(annotators): answer for answer in sorted(given)}
                tables.append(answer_rows(f"{question.title} ({question.place}, round {number})", classes, named))
    if not tables:
        raise InputError("No witness has answered about these classes.")
    return answer_file(pd.concat(tables), classes, room.code)
