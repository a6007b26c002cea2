"""A table's cells, and what kind of value each one looks like."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
_CELLS_AT_ONCE = 100_000
_LONGEST_GAP = 4  # bytes, among the spellings of a missing value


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
_PATTERNS = {kind: f"[-+−]?({body})([ \u00a0\u202f]?%)?" for kind, body in _NUMBERS.items()}


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$").to_numpy(zero_copy_only=False)


def kinds_of(cells: pa.Array) -> np.ndarray:
    encoded = cells.dictionary_encode()
    texts = encoded.dictionary
    kinds = np.where(matches(texts, MISSING), Kind.MISSING, Kind.WORD).astype(np.int8)
    left = np.flatnonzero(matches(texts, r"[-+−.,]*\d.*"))
    for kind, pattern in _PATTERNS.items():
        if len(left):
            found = matches(texts.take(left), pattern)
            kinds[left[found]], left = kind, left[~found]
    return kinds[encoded.indices.to_numpy()]


class Distinct(NamedTuple):
    texts: list[str]  # in the order met
    choice: np.ndarray  # for each row, a place among the texts


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table
    header: str | None  # as written; None if the table has no header
    stored: pa.Array  # text, or numbers if the format stores them as numbers
    is_index: bool = False
    is_output: bool = False  # the file declares that it holds the classes
    is_nominal: bool = False  # the file declares that it holds categories

    @cached_property
    def cells(self) -> pa.Array:
        """The values as text."""
        return as_text(self.stored)

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """The values, with NaN for gaps, if all are plain numbers. ``Numbers.read`` also reads 1,5 and 80%."""
        values = self.stored
        if pa.types.is_string(values.type):
            short = values.filter(pc.less_equal(pc.binary_length(values), _LONGEST_GAP)).unique()
            if len(gaps := short.filter(matches(short, MISSING))):
                values = pc.if_else(pc.is_in(values, gaps), None, values)
        try:
            values[:10].cast(pa.float64(), safe=False)  # a cast is slow to fail on many words
            values = values.cast(pa.float64(), safe=False)
        except pa.ArrowInvalid:
            return None
        return values.to_numpy(zero_copy_only=False) if pc.all(pc.is_finite(values)).as_py() else None

    @cached_property
    def distinct(self) -> Distinct:
        encoded = self.cells.dictionary_encode()
        return Distinct(encoded.dictionary.to_pylist(), encoded.indices.to_numpy())

    @cached_property
    def kinds(self) -> np.ndarray:
        if self.numbers is None:
            return kinds_of(self.cells)
        if pa.types.is_string(self.stored.type):
            point = pc.find_substring(self.cells, ".").to_numpy()
            kinds = np.where(point < 0, np.int8(Kind.WHOLE), np.int8(Kind.POINT))
            has_three_decimals = (point > 0) & (pc.binary_length(self.cells).to_numpy() == point + 4)
            rows = np.flatnonzero(has_three_decimals & (np.abs(self.numbers) >= 1))
            kinds[rows[matches(self.cells.take(rows), _PATTERNS[Kind.POINT_OR_THOUSANDS])]] = Kind.POINT_OR_THOUSANDS
        else:
            kinds = np.where(self.numbers == np.trunc(self.numbers), np.int8(Kind.WHOLE), np.int8(Kind.POINT))
        kinds[np.isnan(self.numbers)] = Kind.MISSING
        return kinds

    @cached_property
    def counts(self) -> np.ndarray:
        """How many cells there are of each kind."""
        return np.bincount(self.kinds, minlength=len(Kind))

    @property
    def is_numeric(self) -> bool:
        return self.numbers is not None or self.counts[Kind.WHOLE :].sum() >= max(1, self.counts[Kind.WORD])

    @property
    def is_empty(self) -> bool:
        if pa.types.is_string(self.stored.type):
            return not pc.max(pc.binary_length(self.cells)).as_py()
        return self.stored.null_count == len(self.stored)

    def text(self, row: int | np.integer) -> str:
        return as_text(self.stored.slice(int(row), 1))[0].as_py()

    def with_cells(self, cells: pa.Array) -> "Column":
        return replace(self, stored=cells)

    def take(self, rows: np.ndarray) -> "Column":
        """The rows that a mask or a list of positions selects."""
        return self.with_cells(self.stored.take(np.arange(len(self.stored))[rows]))


def as_text(values: pa.Array) -> pa.Array:
    return values.cast(pa.string()).fill_null("")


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
    """The non-empty rows of a file, titles and footnotes included. A cell costs its text and 4 bytes."""

    name: str
    cells: pa.Array
    starts: np.ndarray  # for each row, the place of its first cell
    steps: np.ndarray  # and from there to its next cell
    widths: np.ndarray
    lines: np.ndarray
    separator: str | None
    notes: list[str]
    of_answers: bool  # then it may be longer, and needs no numbers

    def row(self, row: int) -> list[str]:
        return self.cells.take(self.starts[row] + self.steps[row] * np.arange(self.widths[row])).to_pylist()

    def column(self, position: int, rows: slice) -> pa.Array:
        places = self.starts[rows] + self.steps[rows] * position
        is_absent = self.widths[rows] <= position
        if len(places) and not is_absent.any() and (np.diff(places) == 1).all():
            return self.cells.slice(places[0], len(places))  # without a copy
        return self.cells.take(pa.array(places, mask=is_absent)).fill_null("")


def gather(
    name: str, rows: Iterable[tuple[int, Sequence[str]]], separator: str | None, notes: list[str], of_answers: bool
) -> Grid:
    """Store rows, each with its line, and stop at the first one past a limit."""
    pieces, waiting, widths, lines, size = [], list[str](), [], list[int](), 0
    for line, row in rows:
        if (content := "".join(row)).strip():
            limits.require_shape(len(lines) - MOST_EXTRA_ROWS, len(row) - (not row[-1].strip()), of_answers)
            limits.require_bytes(size := size + len(content), "Unpacked, the table")
            waiting += row
            widths.append(len(row))
            lines.append(line)
        if len(waiting) > _CELLS_AT_ONCE:
            pieces.append(pa.array(waiting, pa.string()))
            waiting.clear()
    cells, counts = trimmed(pa.concat_arrays([*pieces, pa.array(waiting, pa.string())])), np.array(widths, dtype=int)
    starts, steps = np.cumsum(counts) - counts, np.ones_like(counts)
    return Grid(name, cells, starts, steps, counts, np.array(lines, dtype=int), separator, notes, of_answers)


def trimmed(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")
