"""A table's cells, and what kind of value each one looks like."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..belief.frames import MISSING
from ..data.export import MADE_WITH
from ..errors import InputError
from .columns.roles import FEATURE, MASS, VOTES, Role, suggests
from .phrases import counted, listing, names, quoted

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


def trimmed(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")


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
    stored: pa.Array  # text, or numbers if the format stores them as numbers
    name: str = ""  # unique in its table
    header: str | None = None  # as written; None if the table has no header
    is_index: bool = False
    is_output: bool = False  # the file declares that it holds the classes
    is_nominal: bool = False  # the file declares that it holds categories

    @cached_property
    def cells(self) -> pa.Array:
        """The values as text."""
        return self.stored.cast(pa.string()).fill_null("")

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """The values, with NaN for gaps, if all are plain numbers. ``read_numbers`` also reads 1,5 and 80%."""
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
        return kinds_of(self.cells)

    @cached_property
    def counts(self) -> np.ndarray:
        """How many cells there are of each kind."""
        return np.bincount(self.kinds, minlength=len(Kind))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that its cells show beyond doubt."""
        return {mark for kind, mark in [(Kind.POINT, "."), (Kind.COMMA, ",")] if self.counts[kind]}

    @property
    def size(self) -> int:
        return len(self.stored)

    @property
    def words(self) -> int:
        """How many cells hold neither a number nor a gap."""
        return self.counts[Kind.WORD] if self.numbers is None else 0

    @property
    def gaps(self) -> np.ndarray:
        return self.kinds == Kind.MISSING if self.numbers is None else np.isnan(self.numbers)

    @property
    def filled(self) -> np.ndarray:
        return pc.binary_length(self.cells).to_numpy() > 0

    @property
    def is_numeric(self) -> bool:
        return self.numbers is not None or self.counts[Kind.WHOLE :].sum() >= max(1, self.words)

    @property
    def is_empty(self) -> bool:
        return not self.filled.any() if pa.types.is_string(self.stored.type) else self.stored.null_count == self.size

    @property
    def is_stamp(self) -> bool:
        """Whether it is the last column of one of our downloads."""
        could_be = self.header in (MADE_WITH, None) and not self.is_numeric
        return could_be and bool(matches(self.cells, "(?s)Belief Lab .*").any())

    def is_named(self, *kinds: str) -> bool:
        return suggests(self.header, *kinds)

    def text(self, row: int | np.integer) -> str:
        return self.stored[int(row)].cast(pa.string()).as_py() or ""

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """Which cells pass a test. It runs once for each distinct text."""
        return np.array([bool(test(text)) for text in self.distinct.texts])[self.distinct.choice]

    def mapped(self, change: Callable[[str], str]) -> "Column":
        texts, choice = self.distinct
        changed = list(map(change, texts))
        return self if changed == texts else replace(self, stored=pa.array(changed, pa.string()).take(choice))

    def take(self, rows: np.ndarray | slice) -> "Column":
        """The rows that a mask, a slice or a list of positions selects."""
        stored = self.stored[rows] if isinstance(rows, slice) else self.stored.take(np.arange(self.size)[rows])
        return replace(self, stored=stored)


@dataclass(eq=False)
class Table:
    """A reading gives roles to the columns and adds to the notes, so it works on a ``fresh`` copy."""

    name: str
    columns: list[Column]
    lines: np.ndarray  # where each row stands in the file, from 1
    separator: str | None = None  # None if the format stores numbers as numbers
    notes: list[str] = field(default_factory=list)
    decimal: str | None = None  # the mark that the user gave
    roles: dict[Column, Role] = field(default_factory=dict)

    def fresh(self) -> Self:
        return replace(self, notes=[*self.notes], roles={})

    def take(self, rows: np.ndarray | slice) -> Self:
        """Some of the rows, with the same roles and notes."""
        taken = {column: column.take(rows) for column in self.columns}
        roles = {taken[column]: role for column, role in self.roles.items()}
        return replace(self, columns=list(taken.values()), lines=self.lines[rows], roles=roles)

    def find(self, name: str) -> Column | None:
        """The column of that name, or else one whose name differs only in case or spaces."""
        return self._by_name.get(str(name)) or self._by_name.get(_loose(name))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {spelling(column.name): column for spelling in (_loose, str) for column in reversed(self.columns)}

    @cached_property
    def marks(self) -> set[str]:
        return {mark for column in self.having(FEATURE, MASS, VOTES) for mark in column.marks}

    @property
    def listed(self) -> str:
        return names(column.name for column in self.columns)

    @property
    def has_header(self) -> bool:
        return self.columns[0].header is not None

    @property
    def has_numbers(self) -> bool:
        return any(column.is_numeric for column in self.columns)

    def free(self, *kinds: str) -> list[Column]:
        """The columns that have no role yet. With ``kinds``, only those whose name suggests one of them."""
        return [c for c in self.columns if c not in self.roles and (not kinds or c.is_named(*kinds))]

    def give(self, columns: Iterable[Column], kind: str, reason: str = "", is_doubtful: bool = False) -> None:
        """A column that has a role keeps it."""
        for column in columns:
            self.roles.setdefault(column, Role(kind, "", reason, is_doubtful))

    def having(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if column in self.roles and self.roles[column].kind in kinds]

    def one(self, kind: str) -> Column | None:
        """The column with a role that only one may have."""
        if len(found := self.having(kind)) > 1:
            raise InputError(
                f"In {quoted(self.name)}, each of {names(column.name for column in found)} could be the {kind} column. "
                "Give that role to just one of them (in Python, roles=)."
            )
        return next(iter(found), None)

    def place(self, row: int | np.integer) -> str:
        return f"{'row' if self.separator is None else 'line'} {self.lines[row]}"

    def places(self, rows: np.ndarray) -> str:
        """The rows that a mask selects, as in “2 rows (lines 4, 9)”."""
        lines = self.lines[rows]
        word = ("row" if self.separator is None else "line") + "s" * (len(lines) > 1)
        return f"{counted(len(lines), 'row')} ({word} {listing(list(map(str, lines)))})"

    def refuse(self, column: Column, wrong: np.ndarray, problem: str) -> None:
        """Name the first of the cells that a mask selects, if there is one."""
        if wrong.any():
            row = wrong.argmax()
            raise InputError(f"On {self.place(row)}, column “{column.name}”: {quoted(column.text(row))} {problem}.")


def _loose(name: object) -> str:
    return " ".join(str(name).split()).casefold()
