"""A crowd's table in any layout, as one row an answer."""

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
from .cells import Column, Table, trimmed
from .columns.answer_columns import (
    ANNOTATOR,
    ANNOTATOR_ROWS,
    ANSWER,
    ANSWER_ROWS,
    CERTAINTY,
    ITEM,
    ROLES_IN,
)
from .columns.classes import Classes
from .items import read_ids
from .phrases import counted, names, quoted
from .spellings import names_in, respelled

REPEATS = ("all", "last")
_RARE_REPEATS = 0.02  # of all answers: so few are corrections, and no part of the design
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
    row: np.ndarray  # a place among the rows of the table's columns


def _take(table: Table, rows: np.ndarray) -> Table:
    return replace(table, columns=[column.take(rows) for column in table.columns], lines=table.lines[rows])


def without_wording(table: Table) -> Table:
    """Under its header, a survey may word the questions in one row, and give their ids in another."""
    first = table.columns[0]
    for row in (0, 1)[: len(table.lines) - 1][::-1]:
        text = first.text(row)
        if text.startswith('{"ImportId"') or (" " in text and text.replace(" ", "") == first.name):
            note = f"Left out {table.places(np.arange(len(table.lines)) <= row)} of further headers."
            return replace(_take(table, np.arange(row + 1, len(table.lines))), notes=[*table.notes, note])
    return table


def one_annotator_a_row(table: Table, roles: Mapping[Column, str], separator: str | None) -> Table:
    """A row may list its annotators, and their answers in the same order."""
    having = {role: column for column, role in roles.items()}
    mark = separator or ","
    if having[ANNOTATOR].is_numeric and mark not in having[ANNOTATOR].text(0):
        return table
    lists = pc.count_substring(having[ANNOTATOR].cells, mark)
    parallel = [column for column in having.values() if pc.count_substring(column.cells, mark).equals(lists)]
    if not pc.max(lists).as_py() or having[ANSWER] not in parallel:
        return table
    if not separator:
        raise InputError(
            f"Each row of {quoted(table.name)} seems to list several annotators, and their answers in the same order. "
            'If so, choose the separator (in Python, separator=",").'
        )
    rows = np.repeat(np.arange(len(lists)), lists.to_numpy() + 1)
    columns = [
        c.with_cells(trimmed(pc.split_pattern(c.cells, mark).flatten())) if c in parallel else c.take(rows)
        for c in table.columns
    ]
    return replace(table, columns=columns, lines=table.lines[rows])


def answer_rows(
    table: Table, roles: Mapping[Column, str], layout: str, missing: Collection[str], notes: list[str]
) -> AnswerRows:
    """A cell whose text is among the ``missing`` gives no row."""
    having = {role: column for column, role in roles.items()}
    columns = [column for column, role in roles.items() if role == ANSWER]
    _require_one_header(table, [column for column, role in roles.items() if role in (ITEM, ANNOTATOR, ANSWER)])
    given = [np.flatnonzero(~is_among(column, missing)) for column in columns]
    if layout == ANSWER_ROWS and "" in having[ANNOTATOR].distinct.texts:  # an item that nobody answered
        given = [given[0][~(is_among(having[ANNOTATOR], [""]) & is_among(columns[0], [""]))[given[0]]]]
    row, place = np.concatenate(given), np.repeat(np.arange(len(columns)), list(map(len, given)))
    if not len(row):
        raise InputError(f"{quoted(table.name)} holds no answer.")
    limits.require_shape(len(row), of_answers=True)
    if missing and (blanks := len(columns) * len(table.lines) - len(row)):
        marks = " or ".join(quoted(text) if text else "empty" for text in missing)
        notes.append(f"A cell that is {marks} is no answer, which leaves out {counted(blanks, 'cell')}.")
    cells = pa.concat_arrays([column.cells.take(rows) for column, rows in zip(columns, given, strict=True)])
    if layout == ANSWER_ROWS:
        items, item = read_ids(table, having[ITEM])
        who = having[ANNOTATOR] if len(row) == len(item) else having[ANNOTATOR].take(row)
        annotators, annotator = read_ids(replace(table, lines=table.lines[row]), who)
        item, answer = item[row], columns[0].with_cells(cells)
    else:
        annotators, annotator = _row_ids(table, having.get(ROLES_IN[layout][0]), layout, notes)
        items, item, annotator = [column.name for column in columns], place, annotator[row]
        notes.append(f"The answers are read from the columns {names(items)}.")
        if layout != ANNOTATOR_ROWS:
            items, item, annotators, annotator = annotators, annotator, items, item
        answer = Column("answers", None, cells)
    if certainty := having.get(CERTAINTY):
        certainty = certainty.take(row)
    table = replace(table, lines=table.lines[row])
    return AnswerRows(table, items, annotators, item, annotator, answer, certainty, row)


def counted_answers(rows: AnswerRows, repeats: str | None, notes: list[str]) -> np.ndarray:
    """Which answers count, where an annotator answered an item several times."""
    pairs = pd.Index(rows.item.astype(np.int64) * len(rows.annotators) + rows.annotator)
    earlier = pairs.duplicated(keep="last")
    if repeats == "all" or not earlier.any():
        return np.ones(len(pairs), dtype=bool)
    repeated = pd.unique(rows.item[earlier])
    fact = f"An annotator's answer is repeated for {counted(len(repeated), 'item')}"
    fact += f" ({names(rows.items[k] for k in repeated)})."
    at = rows.row[pairs.duplicated(keep=False)]
    cells = pd.DataFrame({c.name: c.take(at).distinct.choice for c in rows.table.columns if not c.is_index})
    changes = 0 if repeats else earlier.sum() - cells.duplicated().sum()
    is_habit = 2 * np.bincount(rows.annotator[earlier]).max() > len(rows.items)
    if changes > _RARE_REPEATS * len(pairs) or (changes and is_habit):
        raise InputError(
            f"{fact} The first is on {rows.table.place(int(earlier.argmax()))}. Say whether all of these answers "
            'count, or only the last (in Python, repeats="all" or "last"). '
            "If they are about different items, choose another item column (roles=)."
        )
    notes.append(
        f"{WARNING * bool(changes)}{fact} The last answer counts, which leaves out {rows.table.places(earlier)}. "
        'You can also count them all (in Python, repeats="all").'
    )
    return ~earlier


def _require_one_header(table: Table, columns: list[Column]) -> None:
    """Files that were joined end to end repeat their header, which would pass for an answer."""
    if not all(column.name in column.distinct.texts for column in columns[:3]):
        return
    if (is_header := np.all([is_among(column, [column.name]) for column in columns[:3]], axis=0)).any():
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
        return [name.casefold() for name in names_in(texts)]

    by_column = {column: named(column) for column, role in roles.items() if role == ANSWER}
    columns_naming = Counter(name for found in by_column.values() for name in set(found))
    apart = [c for c, found in by_column.items() if found and all(columns_naming[name] == 1 for name in found)]
    first = {column.text(0) for column in by_column}
    later = {text for column in by_column for text in column.cells[1:].unique().to_pylist()}
    if 1 < len(first) == len(by_column) and first.isdisjoint(later) and all(" " in text for text in first):
        raise InputError(
            f"The first row seems to word the questions, as in {quoted(min(first))}. "
            "Keep only one header, or list the classes (in Python, classes=)."
        )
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
