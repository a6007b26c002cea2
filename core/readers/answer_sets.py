"""The classes of a crowd's answers, and the set that each answer names."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..belief.frames import Frame
from ..data.dataset import WARNING
from ..errors import InputError
from .cells import Column, Table
from .columns.classes import Classes, split, split_all
from .columns.labels import named_sets
from .columns.numbers import refusal
from .columns.roles import is_stamp
from .layouts import AnswerRows
from .phrases import names
from .spellings import names_in, require_sure_classes, respelled
from .truth import Truths, require_shared_classes, without_gaps

_FOR_GAP = " If it means no answer, say so (in Python, missing=)."
_FOR_SET = " Or choose the separator of sets (in Python, separator=)."


class AnswerSets(NamedTuple):
    frame: Frame
    members: np.ndarray  # of each distinct set
    answer: np.ndarray  # for each answer, a place among the sets
    classes: Classes
    truths: list[Truths]  # with only classes of the frame left in them


def read_sets(
    rows: AnswerRows,
    sources: list[Truths],
    frame: list[str],
    separator: str | None,
    gaps: list[str],
    gaps_are_said: bool,
    notes: list[str],
) -> AnswerSets:
    """Unless a ``frame`` is given, it has every class that an answer or a true class names."""
    named = Classes("the answers", frame)
    column = respelled(rows.answer, separator, named)
    said = names_in(column.distinct.texts)
    is_of_room = all(re.fullmatch(r"witness \d+", name) for name in rows.annotators)
    if not frame and not is_of_room:
        separates = separator and any(separator.strip() in text for text in ["|", *rows.answer.distinct.texts])
        require_sure_classes(said, not gaps_are_said, not separates)
    answered = Classes("the answers", [*frame, *said])
    sources = [without_gaps(source, gaps, answered) for source in sources]
    for source in [] if frame else sources:
        require_shared_classes(source, answered)
        require_sure_classes([*said, *names_in(source.column.distinct.texts)], not gaps_are_said, False)
    for where, cells in [(rows.table, column), *(source[:2] for source in sources)] if frame else []:
        _require_among(where, cells, named)
    true_texts = pa.concat_arrays([column.cells[:0], *(source.column.cells.unique() for source in sources)])
    found, sets, answer = named_sets(rows.table, column, Column("", None, true_texts), named, notes)
    if "" in column.distinct.texts:
        notes.append('If an empty cell means no answer, and not “I don\'t know”, say so (in Python, missing=[""]).')
    order = tuple(map(named.add, frame)) or found
    if not frame:
        notes += named.notes(_FOR_GAP, _FOR_SET)
    if not frame and (is_of_room or len(order) == 1):  # an answer that names all but a lost class says nothing
        notes.append(
            f"{WARNING}The file does not list its classes, and its answers name only {names(order)}. "
            "If there were others to choose from, name them all (in Python, classes=): the labels depend on it."
        )
    return AnswerSets(order, sets[:, [found.index(name) for name in order]], answer, named, sources)


def given_classes(table: Table, given: list[str]) -> tuple[list[str], list[Column]]:
    """The user's classes, or else those that a room's download lists; and the columns that such a download adds."""
    stamps = [column for column in table.columns if column.header and is_stamp(column)]
    carried = [column for column in table.columns if stamps and column.header == "classes"]
    if not given and carried:
        given = list(dict.fromkeys(name for text in carried[0].distinct.texts for name in split(text) or []))
    if len(Classes("the classes", given).in_order_met()) < len(given) or any(not split(name) for name in given):
        raise InputError(f"The classes must differ by more than case or spaces, and none may be “?”: {names(given)}.")
    return given, [*carried, *stamps]


def _require_among(table: Table, column: Column, classes: Classes) -> None:
    texts, choice = column.distinct
    is_strange = np.array([any(name not in classes for name in parts or []) for parts in split_all(texts)])
    if is_strange.any():
        problem = f"is not among the classes, {names(classes.in_order_met())}"
        raise InputError(f"{refusal(table, column, is_strange[choice], problem)}{_FOR_GAP}{_FOR_SET}")
