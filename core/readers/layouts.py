"""A crowd's table in any layout, as one row an answer."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..data.dataset import WARNING
from ..errors import InputError
from . import limits
from .cells import Column, Table, trimmed
from .columns.answer_columns import ANNOTATOR_ROWS, ANSWER_ROWS, ROW_ROLES
from .columns.classes import Classes, names_in
from .columns.roles import ANNOTATOR, ANSWER, CERTAINTY, ITEM
from .ids import alike_notes, read_ids
from .phrases import counted, names, quoted
from .spellings import respelled

_RARE_REPEATS = 0.02  # of all answers: so few are corrections, and no part of the design
_FEWEST_TO_REFUSE = 3  # rows
_REMEDIES = "Leave it out, choose the separator, or list the classes (in Python, roles=, separator= or classes=)."


class AnswerRows(NamedTuple):
    """The arrays, the columns and the table's lines have one entry an answer."""

    table: Table
    items: list[str]  # with those that nobody answered about
    annotators: list[str]
    item: np.ndarray
    annotator: np.ndarray
    answer: Column
    certainty: Column | None
    row: np.ndarray  # a place among the rows of the table's columns


def without_wording(table: Table) -> Table:
    """Under its header, a survey may word the questions in one row, and give their ids in another."""
    first = table.columns[0]
    for row in (0, 1)[: len(table.lines) - 1][::-1]:
        text = first.text(row)
        if text.startswith('{"ImportId"') or (" " in text and text.replace(" ", "") == first.name):
            note = f"Left out {table.places(np.arange(len(table.lines)) <= row)} of further headers."
            return replace(table.take(slice(row + 1, None)), notes=[*table.notes, note])
    return table


def one_annotator_a_row(table: Table, separator: str | None) -> Table:
    """A row may list its annotators, and their answers in the same order."""
    [annotator], [answer], mark = table.having(ANNOTATOR), table.having(ANSWER), separator or ","
    if annotator.is_numeric and mark not in annotator.text(0):
        return table
    lists = pc.count_substring(annotator.cells, mark)
    parallel = [column for column in table.columns if pc.count_substring(column.cells, mark).equals(lists)]
    if not pc.max(lists).as_py() or answer not in parallel:
        return table
    if not separator:
        raise InputError(
            f"Each row of {quoted(table.name)} seems to list several annotators, and their answers in the same order. "
            'If so, choose the separator (in Python, separator=",").'
        )
    rows = np.repeat(np.arange(len(lists)), lists.to_numpy() + 1)
    spread = {column: column.take(rows) for column in table.columns}
    spread |= {c: replace(c, stored=trimmed(pc.split_pattern(c.cells, mark).flatten())) for c in parallel}
    roles = {spread[column]: role for column, role in table.roles.items()}
    return replace(table, columns=list(spread.values()), lines=table.lines[rows], roles=roles)


def answer_rows(table: Table, layout: str, missing: Collection[str]) -> AnswerRows:
    """A cell whose text is among the ``missing`` gives no row."""
    _require_one_header(table)
    columns = table.having(ANSWER)
    is_given = np.array([~is_among(column, missing) for column in columns])
    if layout == ANSWER_ROWS:  # a row with neither stands for an item that nobody answered
        is_given &= table.having(ANNOTATOR)[0].filled | columns[0].filled
    place, row = np.nonzero(is_given)
    if not len(row):
        raise InputError(f"{quoted(table.name)} holds no answer.")
    limits.require_shape(len(row))
    if missing and (blanks := is_given.size - len(row)):
        marks = " or ".join(quoted(text) if text else "empty" for text in missing)
        table.notes.append(f"A cell that is {marks} is no answer, which leaves out {counted(blanks, 'cell')}.")
    cells = pa.concat_arrays([column.cells.filter(given) for column, given in zip(columns, is_given, strict=True)])
    long = replace(table, lines=table.lines[row])
    if layout == ANSWER_ROWS:
        items, item = read_ids(table, table.having(ITEM)[0])
        annotators, annotator = read_ids(long, table.having(ANNOTATOR)[0].take(row))
        item, answer = item[row], Column(cells, columns[0].name)
    else:
        annotators, annotator, answer = _row_ids(table, layout), row, Column(cells, "answers")
        items, item = [column.name for column in columns], place
        table.notes.append(f"The answers are read from the columns {names(items)}.")
        if layout != ANNOTATOR_ROWS:
            items, item, annotators, annotator = annotators, annotator, items, item
    table.notes += [*alike_notes(items, "items"), *alike_notes(annotators, "annotators")]
    certainty = table.one(CERTAINTY)
    return AnswerRows(long, items, annotators, item, annotator, answer, certainty and certainty.take(row), row)


def counted_answers(rows: AnswerRows, repeats: str | None) -> np.ndarray:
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
            f"{fact} The first is on {rows.table.place(earlier.argmax())}. Say whether all of these answers "
            'count, or only the last (in Python, repeats="all" or "last"). '
            "If they are about different items, choose another item column (roles=)."
        )
    rows.table.notes.append(
        f"{WARNING * bool(changes)}{fact} The last answer counts, which leaves out {rows.table.places(earlier)}. "
        'You can also count them all (in Python, repeats="all").'
    )
    return ~earlier


def _require_one_header(table: Table) -> None:
    """Files that were joined end to end repeat their header, which would pass for an answer."""
    columns = table.having(ITEM, ANNOTATOR, ANSWER)[:3]
    if not all(column.name in column.distinct.texts for column in columns):
        return
    if (is_header := np.all([is_among(column, [column.name]) for column in columns], axis=0)).any():
        raise InputError(f"The header stands again in {table.places(is_header)}. Keep only the first.")


def is_among(column: Column, texts: Collection[str]) -> np.ndarray:
    """Which cells hold one of the texts, in any case or spacing."""
    if not texts:
        return np.zeros(column.size, dtype=bool)
    wanted = Classes("the texts that mean no answer", texts)
    return column.where(lambda text: text in wanted)


def _row_ids(table: Table, layout: str) -> list[str]:
    """In a wide layout, the item or annotator that each row stands for."""
    role = ROW_ROLES[layout]
    if not table.has_header and role == ANNOTATOR:
        raise InputError(f"The layout “{layout}” needs a header: “annotator”, and then the items' ids.")
    if (column := table.one(role)) is None:
        table.notes.append(f"No column names the {role}s, so they are numbered from 1.")
        return [str(row + 1) for row in range(len(table.lines))]
    ids, codes = read_ids(table, column)
    table.notes.append(f"The {role}s are those in {quoted(column.name)}.")
    if not (repeats := pd.Index(codes).duplicated()).any():
        return ids
    if role == ITEM:
        raise InputError(
            f"{table.places(repeats)} repeat an item of {quoted(column.name)}. Keep one row an item. "
            "If this column holds answers, give it that role (in Python, roles=)."
        )
    # Two people may send a form in the same second.
    table.notes.append(f"Each row is an annotator of its own, though {table.places(repeats)} repeat an earlier name.")
    return [f"{ids[code]} ({table.place(row)})" if repeats[row] else ids[code] for row, code in enumerate(codes)]


def doubts_about_columns(table: Table, separator: str | None, missing: Collection[str]) -> list[str]:
    """In a wide layout, warnings about columns that seem to have the wrong role. One such as the time is refused."""

    def named(column: Column) -> list[str]:
        texts = [text for text in respelled(column, separator, Classes("")).distinct.texts if text not in missing]
        return [name.casefold() for name in names_in(texts)]

    by_column = {column: named(column) for column in table.having(ANSWER)}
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
        doubt = f"No cell of {quoted(column.name)} is like an answer in another column. {_REMEDIES}"
        if len(set(by_column[column])) == column.size >= _FEWEST_TO_REFUSE:
            raise InputError(doubt)
        doubts.append(WARNING + doubt)
    for column in table.having(ITEM, ANNOTATOR):
        if not column.is_numeric and set(named(column)) <= set(columns_naming):
            doubts.append(f"{WARNING}{quoted(column.name)} names the rows. If it holds answers, give it that role.")
    return doubts
