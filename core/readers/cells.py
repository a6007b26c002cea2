"""A file's cells as text, and what kind of value each one looks like."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..belief.frames import MISSING
from . import limits
from .phrases import counted, listing

MOST_EXTRA_ROWS = 100  # titles, the header and footnotes
_CHARACTERS_AT_ONCE = 500_000

Rows = Iterable[tuple[int, Sequence[str]]]  # each with its line
Sieve = Callable[[Rows], Rows]


class Kind(IntEnum):
    MISSING = 0
    WORD = 1
    WHOLE = 2
    POINT = 3  # the decimal mark can only be a point
    COMMA = 4
    POINT_OR_THOUSANDS = 5  # 1.234
    COMMA_OR_THOUSANDS = 6  # 1,234


GAPS = " \u00a0\u202f'’"  # these group thousands in any country
_LEAD, _POWER = r"[1-9]\d{0,2}", r"([eE][-+]?\d+)?"
_NUMBERS = {
    Kind.WHOLE: rf"\d+{_POWER}|{_LEAD}([{GAPS}]\d{{3}})+",
    Kind.POINT_OR_THOUSANDS: rf"{_LEAD}\.\d{{3}}",
    Kind.COMMA_OR_THOUSANDS: rf"{_LEAD},\d{{3}}",
    Kind.POINT: rf"(\d+\.\d*|\.\d+){_POWER}|{_LEAD}([,{GAPS}]\d{{3}})+(\.\d+)?",
    Kind.COMMA: rf"\d*,\d+{_POWER}|{_LEAD}([.{GAPS}]\d{{3}})+(,\d+)?",
}
_PATTERNS = {kind: f"[-+−]?({body})([ \u00a0\u202f]?%)?" for kind, body in _NUMBERS.items()} | {Kind.MISSING: MISSING}


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$").to_numpy(zero_copy_only=False)


def kinds_of(cells: pa.Array) -> np.ndarray:
    kinds, left = np.full(len(cells), Kind.WORD, dtype=np.int8), np.arange(len(cells))
    for kind, pattern in _PATTERNS.items():
        if len(left):
            found = matches(cells, pattern)
            kinds[left[found]] = kind
            if found.any():
                cells, left = cells.filter(~found), left[~found]
    return kinds


class Distinct(NamedTuple):
    texts: list[str]  # in the order met
    choice: np.ndarray  # for each row, a place among the texts


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table
    header: str | None  # as written; None if the table has no header
    cells: pa.Array
    is_index: bool = False
    is_output: bool = False  # the file declares that it holds the classes
    is_nominal: bool = False  # the file declares that it holds categories

    @cached_property
    def distinct(self) -> Distinct:
        encoded = self.cells.dictionary_encode()
        return Distinct(encoded.dictionary.to_pylist(), encoded.indices.to_numpy())

    @cached_property
    def kinds(self) -> np.ndarray:
        return kinds_of(self.cells)

    @cached_property
    def counts(self) -> np.ndarray:
        """How many cells there are of each kind."""
        return np.bincount(self.kinds, minlength=len(Kind))

    @property
    def is_numeric(self) -> bool:
        return self.counts[Kind.WHOLE :].sum() >= max(1, self.counts[Kind.WORD])

    @property
    def is_empty(self) -> bool:
        return not pc.max(pc.binary_length(self.cells)).as_py()

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """The values, with NaN for gaps, if all are plain numbers. ``Numbers.read`` also reads 1,5 and 80%."""
        try:
            return pc.if_else(self.kinds == Kind.MISSING, "nan", self.cells).cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid:
            return None

    def text(self, row: int | np.integer) -> str:
        return self.cells[int(row)].as_py()

    def with_cells(self, cells: pa.Array) -> "Column":
        return replace(self, cells=cells)

    def take(self, rows: np.ndarray) -> "Column":
        """The rows that a mask or a list of positions selects."""
        return self.with_cells(self.cells.take(np.arange(len(self.cells))[rows]))


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: list[Column]
    lines: np.ndarray  # where each row stands in the file, from 1
    separator: str | None  # None if the format stores numbers as numbers
    notes: list[str]
    assumed_encoding: str | None = None  # of a text file for which the user gave none

    def place(self, row: int, column: Column | None = None) -> str:
        where = f"{unit(self.separator)} {self.lines[row]}"
        return where if column is None else f"{where}, column “{column.name}”"

    def places(self, rows: np.ndarray) -> str:
        """The rows that a mask selects, as in “2 rows (lines 4, 9)”."""
        lines = self.lines[rows]
        word = unit(self.separator) + "s" * (len(lines) > 1)
        return f"{counted(len(lines), 'row')} ({word} {listing(list(map(str, lines)))})"


def unit(separator: str | None) -> str:
    return "row" if separator is None else "line"


@dataclass(frozen=True, eq=False)
class Grid:
    """The non-empty rows of a file, end to end in one array: a cell costs its text and 4 bytes."""

    name: str
    cells: pa.Array
    widths: np.ndarray
    lines: np.ndarray
    separator: str | None
    notes: list[str] = field(default_factory=list)
    of_answers: bool = False  # then it may be longer, and needs no numbers

    @cached_property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.widths) - self.widths

    def row(self, row: int) -> list[str]:
        return self.cells.slice(self.starts[row], self.widths[row]).to_pylist()

    def column(self, position: int, rows: slice) -> pa.Array:
        absent = self.widths[rows] <= position
        return self.cells.take(pa.array(self.starts[rows] + position, mask=absent)).fill_null("")


def gather(name: str, rows: Rows, separator: str | None, notes: list[str], of_answers: bool = False) -> Grid:
    """Store numbered rows as they stream in, and stop at the first one past a limit."""
    text, ends = bytearray(), bytearray(4)  # Arrow's two buffers, which grow in place
    waiting, widths, lines = list[str](), [], list[int]()

    def store() -> None:
        _, offsets, data = trimmed(pa.array(waiting, pa.string())).buffers()
        new_ends = np.frombuffer(offsets, np.int32, len(waiting) + 1)
        ends.extend((new_ends[1:] + len(text)).tobytes())
        text.extend(data[: new_ends[-1]])
        limits.require_bytes(len(text), "Unpacked, the table")
        waiting.clear()

    length = 0
    for line, row in rows:
        content = "".join(row)
        if not content.strip():
            continue
        limits.require_shape(len(lines) - MOST_EXTRA_ROWS, len(row) - (not row[-1].strip()), of_answers)
        waiting += row
        widths.append(len(row))
        lines.append(line)
        length += len(content) + len(row)
        if length > _CHARACTERS_AT_ONCE:
            store()
            length = 0
    if waiting:
        store()
    cells = pa.StringArray.from_buffers(sum(widths), pa.py_buffer(ends), pa.py_buffer(text))
    return Grid(name, cells, np.array(widths, dtype=int), np.array(lines, dtype=int), separator, notes, of_answers)


def trimmed(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")
