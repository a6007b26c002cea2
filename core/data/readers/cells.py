"""A file's cells as text, and what kind of value each one looks like."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from . import limits
from .phrases import counted, listing

MOST_EXTRA_ROWS = 100  # titles, the header and footnotes
_MOST_LINES = 2**21  # a spreadsheet may export its million empty rows
_CELLS_AT_ONCE = 500_000


class Kind(IntEnum):
    MISSING = 0
    WORD = 1
    WHOLE = 2
    POINT = 3  # the decimal mark can only be a point
    COMMA = 4
    POINT_OR_THOUSANDS = 5  # 1.234
    COMMA_OR_THOUSANDS = 6  # 1,234


MISSING = r"(?i)(|na|n/a|#n/a|<na>|nan|null|none|\?|-|–|—|\.)"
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


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table
    header: str | None  # as written; None if the table has no header
    cells: pa.Array
    is_index: bool = False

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

    def text(self, row: int | np.integer) -> str:
        return self.cells[int(row)].as_py()


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: list[Column]
    lines: np.ndarray  # where each row stands in the file, from 1
    separator: str | None  # None if the format stores numbers as numbers
    notes: list[str]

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

    @cached_property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.widths) - self.widths

    def row(self, row: int) -> list[str]:
        return self.cells.slice(self.starts[row], self.widths[row]).to_pylist()

    def column(self, position: int, rows: slice) -> pa.Array:
        absent = self.widths[rows] <= position
        return self.cells.take(pa.array(self.starts[rows] + position, mask=absent)).fill_null("")


def gather(name: str, rows: Iterable[tuple[int, Sequence[str]]], separator: str | None, notes: list[str]) -> Grid:
    """Store numbered rows as they stream in, and stop at the first one past a limit."""
    chunks, waiting, widths, lines = [], list[str](), [], list[int]()
    for line, row in rows:
        if line > _MOST_LINES:
            limits.require_shape(rows=line)
        if not "".join(row).strip():
            continue
        limits.require_shape(len(lines) - MOST_EXTRA_ROWS, len(row) - (not row[-1].strip()))
        waiting += row
        widths.append(len(row))
        lines.append(line)
        if len(waiting) > _CELLS_AT_ONCE:
            chunks.append(trimmed(pa.array(waiting, pa.string())))
            limits.require_bytes(sum(chunk.nbytes - 4 * len(chunk) for chunk in chunks), "Unpacked, the table")
            waiting = []
    cells = pa.concat_arrays([*chunks, trimmed(pa.array(waiting, pa.string()))])
    return Grid(name, cells, np.array(widths, dtype=int), np.array(lines, dtype=int), separator, notes)


def trimmed(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")
