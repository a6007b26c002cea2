"""The values of numeric columns, whichever decimal mark they use."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from .. import limits
from ..cells import GAPS, Column, Kind, Table, kinds_of
from ..phrases import quoted

ASK_DECIMAL = 'Choose the decimal mark (in Python, decimal="." or ",")'
LEAVE_OUT = ", or leave the column out"
_AMBIGUOUS = {Kind.POINT_OR_THOUSANDS: ".", Kind.COMMA_OR_THOUSANDS: ","}


class Numbers:
    """Reads the numbers of one table. Its notes go to ``notes``."""

    def __init__(self, table: Table, used: Iterable[Column], decimal: str | None, notes: list[str]) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark is “.” or “,”, not {decimal!r}.")
        self.table, self.decimal, self.notes = table, decimal, notes
        self.used = list(used)

    @cached_property
    def marks(self) -> set[str]:
        return {mark for column in self.used for mark in _marks(column)}

    def read(self, column: Column, advice: str = "") -> np.ndarray:
        """One float a row, and NaN where the cell is missing. 80% is 0.8."""
        values = np.array(column.numbers) if self._is_plain(column) else self._converted(column, advice)
        self.refuse(column, np.abs(values) > limits.LARGEST_NUMBER, f"is past the limit of {limits.LARGEST_NUMBER:g}")
        return values

    def _is_plain(self, column: Column) -> bool:
        """Whether it holds plain numbers, in which a point is the decimal mark."""
        if column.numbers is None or self.table.separator is None:
            return column.numbers is not None
        shows_point = self.decimal is None and Kind.POINT in kinds_of(column.cells[:20])
        return shows_point or not column.counts[Kind.POINT_OR_THOUSANDS]

    def _converted(self, column: Column, advice: str) -> np.ndarray:
        kinds = column.kinds
        require_numbers(self.table, column, advice)
        with_comma = kinds == Kind.COMMA
        for kind, mark in _AMBIGUOUS.items():
            if column.counts[kind] and self._decimal_mark(column, kind) == ",":
                with_comma |= kinds == kind
            if column.counts[kind] and self._decimal_mark(column, kind) != mark:
                example = quoted(column.text(np.argmax(kinds == kind)))
                self.notes.append(f"In column {quoted(column.name)}, “{mark}” separates thousands, as in {example}.")
        cells = pc.if_else(pa.array(kinds == Kind.MISSING), "nan", column.cells)
        if with_comma.any():
            swapped = pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")
            cells = pc.if_else(pa.array(with_comma), swapped, cells)
        cells = pc.replace_substring(pc.replace_substring_regex(cells, f"[,%+{GAPS}]", ""), "−", "-")
        return cells.cast(pa.float64()).to_numpy() / np.where(in_percent(column), 100, 1)

    def _decimal_mark(self, column: Column, kind: Kind) -> str:
        """What settles 1,234 or 1.234: the user, or else the column's other cells, or else the table's."""
        is_point = kind == Kind.POINT_OR_THOUSANDS
        if is_point and self.table.separator is None:
            return "."
        marks = {self.decimal} if self.decimal else _marks(column) or self.marks
        if len(marks) == 1:
            return next(iter(marks))
        if is_point and "," not in marks and self.table.separator != ";":
            return "."
        problem = f"may hold decimals or thousands. {ASK_DECIMAL}"
        raise refusal(self.table, column, column.kinds == kind, problem)

    def refuse(self, column: Column, wrong: np.ndarray, problem: str) -> None:
        if wrong.any():
            raise refusal(self.table, column, wrong, problem)


def number_in(text: str) -> float:
    """One typed number, as a file's cell is read. It is NaN for a gap, and other text is refused."""
    column = Column("", None, pa.array([text.strip()]))
    return Numbers(Table("", [column], np.ones(1), ",", []), [column], None, []).read(column).item()


def refusal(table: Table, column: Column, wrong: np.ndarray, problem: str) -> InputError:
    """The error that names the first wrong cell."""
    row = int(wrong.argmax())
    return InputError(f"On {table.place(row, column)}: {quoted(column.text(row))} {problem}.")


def require_numbers(table: Table, column: Column, advice: str) -> None:
    if column.numbers is None and column.counts[Kind.WORD]:
        raise refusal(table, column, column.kinds == Kind.WORD, f"is not a number. Correct or empty the cell{advice}")


def in_percent(column: Column) -> np.ndarray:
    if column.numbers is not None:
        return np.zeros(len(column.numbers), dtype=bool)
    return pc.ends_with(column.cells, "%").to_numpy(zero_copy_only=False)


def _marks(column: Column) -> set[str]:
    return {mark for kind, mark in [(Kind.POINT, "."), (Kind.COMMA, ",")] if column.counts[kind]}
