"""A crowd's table in any layout, as one row an answer."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..data.dataset import WARNING
from ..errors import InputError
from . import limits
from .cells import Column, Table
from .columns.answer_columns import ANNOTATOR, ANNOTATOR_ROWS, ANSWER, ANSWER_ROWS, CERTAINTY, ITEM, ROLES_IN
from .columns.classes import Classes, split_all, tidy
from .items import read_ids
from .phrases import counted, names, quoted

_BRACKETED = re.compile(r"[\[{]|c\(")
_FEWEST_TO_REFUSE = 3  # rows
_IN_PYTHON = "(in Python, roles=, separator= or classes=)"
_REMEDIES = "Give it the role “ignore”, choose the separator of sets, or list the classes"


@dataclass(frozen=True, eq=False)
class AnswerRows:
    """The arrays, the columns and the table's lines have one entry an answer."""

    table: Table
    items: list[str]  # with those that nobody answered about
    annotators: list[str]
    item: np.ndarray
    annotator: np.ndarray
    answer: Column
    certainty: Column | None


def answer_rows(
    table: Table, roles: Mapping[Column, str], layout: str, missing: Collection[str], notes: list[str]
) -> AnswerRows:
    """A cell whose text is among the ``missing`` gives no row."""
    having = {role: column for column, role in roles.items()}
    columns = [column for column, role in roles.items() if role == ANSWER]
    _require_one_header(table, [column for column, role in roles.items() if role in (ITEM, ANNOTATOR, ANSWER)])
    given = [np.flatnonzero(~is_among(column, missing)) for column in columns]
    row, place = np.concatenate(given), np.repeat(np.arange(len(columns)), list(map(len, given)))
    if not len(row):
        raise InputError(f"{quoted(table.name)} holds no answer.")
    limits.require_shape(len(row), of_answers=True)
    if blanks := len(columns) * len(table.lines) - len(row):
        marks = " or ".join(quoted(text) if text else "empty" for text in missing)
        notes.append(f"A cell that is {marks} is no answer, which leaves out {counted(blanks, 'cell')}.")
    cells = pa.concat_arrays([column.cells.take(rows) for column, rows in zip(columns, given, strict=True)])
    if layout == ANSWER_ROWS:
        (items, item), (annotators, annotator) = (read_ids(table, having[role]) for role in (ITEM, ANNOTATOR))
        item, annotator, answer = item[row], annotator[row], replace(columns[0], cells=cells)
    else:
        annotators, annotator = _row_ids(table, having.get(ROLES_IN[layout][0]), layout, notes)
        items, item, annotator = [column.name for column in columns], place, annotator[row]
        notes.append(f"The answers are read from the columns {names(items)}.")
        if layout != ANNOTATOR_ROWS:
            items, item, annotators, annotator = annotators, annotator, items, item
        answer = Column("answers", None, cells)
    if certainty := having.get(CERTAINTY):
        certainty = replace(certainty, cells=certainty.cells.take(row))
    return AnswerRows(replace(table, lines=table.lines[row]), items, annotators, item, annotator, answer, certainty)


def _require_one_header(table: Table, columns: list[Column]) -> None:
    """Files that were joined end to end repeat their header, which would pass for an answer."""
    is_header = np.all([pc.equal(c.cells, c.name).to_numpy(zero_copy_only=False) for c in columns[:3]], axis=0)
    if is_header.any():
        raise InputError(f"The header stands again in {table.places(is_header)}. Keep only the first.")


def is_among(column: Column, texts: Collection[str]) -> np.ndarray:
    """Which cells hold one of the texts, in any case or spacing."""
    if not texts:
        return np.zeros(len(column.cells), dtype=bool)
    wanted = Classes("the texts that mean no answer", texts)
    distinct, choice = column.distinct
    return np.array([text in wanted for text in distinct])[choice]


def _row_ids(table: Table, column: Column | None, layout: str, notes: list[str]) -> tuple[list[str], np.ndarray]:
    """In a wide layout, the items or annotators that the rows stand for."""
    role, rows = ROLES_IN[layout][0], np.arange(len(table.lines))
    if table.columns[0].header is None and layout == ANNOTATOR_ROWS:
        raise InputError(f"The layout “{layout}” needs a header: “annotator”, and then the items' ids.")
    if column is None:
        notes.append(f"No column names the {role}s, so they are numbered from 1.")
        return [str(row + 1) for row in rows], rows
    ids, codes = read_ids(table, column)
    notes.append(f"The {role}s are those in {quoted(column.name)}.")
    if len(ids) == len(codes):
        return ids, codes
    repeats = pd.Index(codes).duplicated()
    if layout == ANNOTATOR_ROWS:  # two people may send a form in the same second
        notes.append(f"Each row is an annotator of its own, though {table.places(repeats)} repeat an earlier name.")
        return [ids[codes[row]] + f" ({table.place(row)})" * int(repeats[row]) for row in rows.tolist()], rows
    raise InputError(
        f"{table.places(repeats)} repeat an item of {quoted(column.name)}. Keep one row an item. "
        "If this column holds answers, give it that role (in Python, roles=)."
    )


def doubts_about_columns(roles: Mapping[Column, str], separator: str | None, missing: Collection[str]) -> list[str]:
    """In a wide layout, warnings about columns that seem to have the wrong role. One such as the time is refused."""

    def named(column: Column) -> list[str]:
        texts = [text for text in respelled(column, separator, Classes("")).distinct.texts if text not in missing]
        return [tidy(name).casefold() for parts in split_all(texts) for name in parts or []]

    by_column = {column: named(column) for column, role in roles.items() if role == ANSWER}
    columns_naming = Counter(name for found in by_column.values() for name in set(found))
    apart = [c for c, found in by_column.items() if found and all(columns_naming[name] == 1 for name in found)]
    doubts = []
    for column in apart if len(apart) < len(by_column) else []:
        doubt = f"No cell of {quoted(column.name)} is like an answer in another column. {_REMEDIES} {_IN_PYTHON}."
        if len(set(by_column[column])) == len(column.cells) >= _FEWEST_TO_REFUSE:
            raise InputError(doubt)
        doubts.append(WARNING + doubt)
    for column, role in roles.items():
        if role in (ITEM, ANNOTATOR) and not column.is_numeric and set(named(column)) <= set(columns_naming):
            doubts.append(f"{WARNING}{quoted(column.name)} names the rows. If it holds answers, give it that role.")
    return doubts


def respelled(column: Column, separator: str | None, classes: Classes) -> Column:
    """The answers with their sets spelled as ``split_all`` reads them. A known class is never cut in two."""

    def plain(text: str) -> str:
        if _BRACKETED.match(text):
            return _json_list(text)
        return text if not separator or text in classes else text.replace(separator.strip() or separator, "|")

    texts, choice = column.distinct
    return replace(column, cells=pa.array(list(map(plain, texts)), pa.string()).take(choice))


def _json_list(text: str) -> str:
    """JSON without its escapes, and without an object around a single list. Other text stays as it is."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if isinstance(value, dict) and value:
        value, *more = value.values()
        if more or not isinstance(value, list):
            raise InputError(f"The answer {quoted(text)} holds more than a list of classes. Keep only that list.")
    if isinstance(value, list) and value and all(isinstance(name, str) for name in value):
        return "|".join(value)
    return text if text[0] == "[" else json.dumps(value)
