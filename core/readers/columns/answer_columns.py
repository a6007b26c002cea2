"""Which columns of a table hold items, annotators and their answers."""

from typing import NamedTuple

from ...errors import InputError
from . import headers
from .cells import Column, Table
from .phrases import names, quoted

HOW_TO_READ = "Read it with read_answers(answers, features), or load it on Your data with the items' features."


class AnswerColumns(NamedTuple):
    item: Column
    annotator: Column
    answer: Column
    certainty: Column | None


def names_answers(table: Table) -> bool:
    return headers.head_answers([column.header for column in table.columns])


def names_items(table: Table) -> bool:
    return any(headers.part_of_answer(column.header) == "item" for column in table.columns)


def holds_only_answers(table: Table) -> bool:
    """Whether it has the columns of answers, and none beside them that could be a feature."""
    others = (column for column in table.columns if not headers.part_of_answer(column.header))
    return names_answers(table) and not any(map(_could_be_feature, others))


def _could_be_feature(column: Column) -> bool:
    is_id = column.is_index or column.header == "" or headers.names_id(column.header)
    return column.is_numeric and not is_id and not headers.names_truth(column.header)


def answer_columns(table: Table) -> AnswerColumns:
    def required(part: str, words: str) -> Column:
        if column := _named(table, part):
            return column
        raise InputError(
            f"{quoted(table.name)} has no column called {words}. A table of answers has one answer a row, under "
            f"the header item, annotator, answer. Its columns are {names(c.name for c in table.columns)}."
        )

    return AnswerColumns(
        required("item", "item or task"),
        required("annotator", "annotator or worker"),
        required("answer", "answer or label"),
        _named(table, "certainty"),
    )


def item_column(features: Table) -> Column | None:
    """The column that says which item a row of features is about."""
    if named := _named(features, "item"):
        return named
    ids = [column for column in features.columns if column.header and headers.names_id(column.header)]
    ids = [column for column in ids if not column.name.startswith("Unnamed: ")] or ids
    ids = ids or [column for column in features.columns if column.is_index or column.header == ""][:1]
    return _only(features, ids, "item")


def _named(table: Table, part: str) -> Column | None:
    return _only(table, [column for column in table.columns if headers.part_of_answer(column.header) == part], part)


def _only(table: Table, found: list[Column], part: str) -> Column | None:
    exact = [column for column in found if (column.header or "").casefold() == part]
    if len(exact or found) > 1:
        raise InputError(
            f"In {quoted(table.name)}, each of {names(column.name for column in found)} could be the {part} column. "
            f"Call just one of them “{part}”."
        )
    return next(iter(exact or found), None)
