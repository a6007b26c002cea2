"""Refusing a large text file from a few of its rows, since all its cells take several times the file's memory."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from . import limits
from .cells import MOST_EXTRA_ROWS, Column, Kind, Rows, Table
from .columns.answer_columns import names_answers
from .columns.classes import Classes, split_all
from .columns.numbers import LEAVE_OUT, require_numbers
from .columns.roles import CHOOSE, CLASS, FEATURE, MASS, VOTES, Role, assign, is_measure
from .files import File, only_table
from .formats import scan
from .formats.find_header import Uneven
from .phrases import quoted

_HEAD_BYTES = 2**21
_MOST_CELLS = 1_000_000  # of the later rows that are kept
_WITHOUT_NUMBERS = str.maketrans("", "", "0123456789.,+-eE% ")


class Foreseen(NamedTuple):
    refusal: str
    excerpt: Table  # enough rows to show the columns, and never to be read as the dataset


def foresee(file: File, encoding: str | None, chosen: Mapping[str, str]) -> Foreseen | None:
    """Wrong classes, or a word among numbers. A fault of the layout is raised, as ``scan`` would raise it."""
    file = only_table(file)
    if len(file.content) <= 10 * _HEAD_BYTES:
        return None
    try:
        head = scan(File(file.name, file.content[:_HEAD_BYTES].rpartition(b"\n")[0]), None, encoding)
        sieve = _Sieve(head, chosen)
    except InputError:  # only the whole file can tell
        return None
    if names_answers(head):
        return None
    if found := _fault(head, chosen, words_are_rare=False):
        return found
    try:
        excerpt = scan(file, None, encoding, sieve)
    except Uneven:
        if head.columns[0].header == "":
            return None  # R's row numbers are known by counting up, which those of an excerpt do not
        raise
    return _fault(excerpt, chosen, words_are_rare=4 * sieve.worded < sieve.count)


class _Sieve:
    """Lets through the head's rows, and then each row with a new width, label or word."""

    def __init__(self, head: Table, chosen: Mapping[str, str]) -> None:
        kinds = [role.kind for role in assign(head, chosen).values()]
        self.labels = [k for k, kind in enumerate(kinds) if kind == CLASS]
        self.numbers = [k for k, kind in enumerate(kinds) if kind in (FEATURE, MASS, VOTES)]
        self.width, self.last_line = len(kinds), head.lines[-1]
        self.count = self.worded = 0

    def __call__(self, rows: Rows) -> Iterator[tuple[int, Sequence[str]]]:
        seen: set[int] = set()
        for line, row in rows:
            if not any(map(str.strip, row)):
                continue
            limits.require_shape(self.count - MOST_EXTRA_ROWS)
            cells = [*row, *[""] * (self.width - len(row))]
            words = "".join([cells[k] for k in self.numbers]).translate(_WITHOUT_NUMBERS)
            self.count += 1
            self.worded += bool(words)
            traits = hash((len(row), "" in row, words, *(cells[k] for k in self.labels)))
            if line <= self.last_line:
                yield line, row
            elif traits not in seen and len(seen) * self.width < _MOST_CELLS:
                seen.add(traits)
                yield line, row


def _fault(table: Table, chosen: Mapping[str, str], *, words_are_rare: bool) -> Foreseen | None:
    """Unless words are rare in the whole file, a column that has some may be one of text."""
    if any(column.is_empty for column in table.columns):
        return None  # other rows may fill it, and change the roles
    roles = assign(table, chosen)
    features = [column for column, role in roles.items() if role.kind == FEATURE]
    try:
        require_plausible_classes(roles)
        for column in features if words_are_rare else []:
            require_numbers(table, column, LEAVE_OUT)
    except InputError as refusal:
        return Foreseen(str(refusal), table)
    return None


def require_plausible_classes(roles: Mapping[Column, Role]) -> None:
    for column, role in roles.items():
        if role.kind != CLASS:
            continue
        if role.reason and is_measure(column):
            raise InputError(
                f"No column is called class, label or target, and the last, {quoted(column.name)}, "
                f"holds measurements. {CHOOSE}"
            )
        _require_few_classes(column, [other for other in roles if roles[other].kind == FEATURE])


def _require_few_classes(column: Column, features: Sequence[Column]) -> None:
    """Refuse too many classes before the features are read, which takes far longer."""
    complete = np.ones(len(column.cells), dtype=bool)
    for feature in features:
        complete &= feature.kinds != Kind.MISSING
    classes = Classes(f"the class column {quoted(column.name)}")
    for parts in split_all(column.cells.filter(complete).unique().to_pylist()):
        for part in parts or []:
            classes.add(part)
