"""The values of numeric columns, whichever decimal mark they use."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..cells import GAPS, Column, Kind, Table, kinds_of
from ..phrases import quoted
from .roles import CERTAINTY, ITEM

_AMBIGUOUS = {Kind.POINT_OR_THOUSANDS: ".", Kind.COMMA_OR_THOUSANDS: ","}


def read_numbers(table: Table, column: Column, advice: str = "") -> np.ndarray:
    """One float a row, and NaN where the cell is missing. 80% is 0.8."""
    if column.words:
        table.refuse(column, column.kinds == Kind.WORD, f"is not a number. Correct or empty the cell{advice}")
    values = np.array(column.numbers) if _is_plain(table, column) else _converted(table, column)
    table.refuse(column, np.abs(values) > limits.LARGEST_NUMBER, f"is past the limit of {limits.LARGEST_NUMBER:g}")
    return values


def number_in(text: str) -> float:
    """One typed number, as a file's cell is read. It is NaN for a gap, and other text is refused."""
    column = Column(pa.array([text.strip()]))
    return read_numbers(Table("", [column], np.ones(1), ","), column).item()


def in_percent(column: Column) -> np.ndarray:
    if column.numbers is not None:
        return np.zeros(column.size, dtype=bool)
    return pc.ends_with(column.cells, "%").to_numpy(zero_copy_only=False)


def _is_plain(table: Table, column: Column) -> bool:
    """Whether it holds plain numbers, in which a point is the decimal mark."""
    if column.numbers is None or table.separator is None or not pc.any(pc.match_substring(column.cells, ".")).as_py():
        return column.numbers is not None
    shows_point = table.decimal is None and Kind.POINT in kinds_of(column.cells[:20])
    return shows_point or not column.counts[Kind.POINT_OR_THOUSANDS]


def _converted(table: Table, column: Column) -> np.ndarray:
    with_comma = column.kinds == Kind.COMMA
    for kind, mark in _AMBIGUOUS.items():
        if (in_doubt := column.kinds == kind).any():
            decimal = _decimal_mark(table, column, kind)
            with_comma |= in_doubt & (decimal == ",")
            if decimal != mark:
                example = quoted(column.text(in_doubt.argmax()))
                table.notes.append(f"In column {quoted(column.name)}, “{mark}” separates thousands, as in {example}.")
    cells = pc.if_else(pa.array(column.gaps), "nan", column.cells)
    if with_comma.any():
        swapped = pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")
        cells = pc.if_else(pa.array(with_comma), swapped, cells)
    cells = pc.replace_substring(pc.replace_substring_regex(cells, f"[,%+{GAPS}]", ""), "−", "-")
    return cells.cast(pa.float64()).to_numpy() / np.where(in_percent(column), 100, 1)


def _decimal_mark(table: Table, column: Column, kind: Kind) -> str:
    """What settles 1,234 or 1.234: the user, or else the column's other cells, or else the table's."""
    is_point = kind == Kind.POINT_OR_THOUSANDS
    if is_point and table.separator is None:
        return "."
    marks = {table.decimal} if table.decimal else column.marks or table.marks
    if is_point and not marks and table.separator != ";":
        return "."
    if len(marks) != 1:
        advice = 'Choose the decimal mark (in Python, decimal="." or ",")'
        if table.having(ITEM, CERTAINTY):  # read_answers has no such argument
            advice = "Write it without a thousands mark, or with one more decimal"
        table.refuse(column, column.kinds == kind, f"may hold decimals or thousands. {advice}")
    return min(marks)
