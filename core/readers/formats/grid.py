"""A file's rows before its header is known, and the table that they give once it is."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from ...data.export import restored
from ...errors import InputError
from .. import limits
from ..cells import Column, Table, trimmed
from ..phrases import quoted

MOST_EXTRA_ROWS = 100  # titles, the header and footnotes
_CELLS_AT_ONCE = 100_000

Rows = Iterable[tuple[int, Sequence[str]]]  # each with its line


class Grid(Table):
    """The non-empty rows, titles and footnotes included, in nameless columns. A short row ends in nulls."""

    @cached_property
    def widths(self) -> np.ndarray:
        widths = np.zeros(len(self.lines), dtype=int)
        for column in self.columns:
            widths += column.stored.is_valid().to_numpy(zero_copy_only=False)
        return widths

    def row(self, row: int) -> list[str]:
        return [column.stored[row].as_py() for column in self.columns[: self.widths[row]]]

    def under(self, headers: Sequence[str] | None, index: Collection[str] = ()) -> Table:
        """The table in which each column has a name of its own. Nameless empty ones are no columns."""
        if not len(self.lines):
            raise InputError(f"{quoted(self.name)} has a header and no rows.")
        columns: dict[str, Column] = {}
        for position, column in enumerate(self.columns):
            written = headers[position] if headers and position < len(headers) else ""
            header = None if headers is None else restored(" ".join(written.split()))
            title = unique = header or f"column {position + 1}"
            copies = 1
            while unique in columns:
                copies += 1
                unique = f"{title} #{copies}"
            if header or not column.is_empty:
                columns[unique] = Column(column.stored, unique, header, written in index)
        limits.require_shape(len(self.lines), len(columns))
        return Table(self.name, list(columns.values()), self.lines, self.separator, self.notes)


def gather(name: str, rows: Rows, separator: str | None, notes: list[str], of_answers: bool) -> Grid:
    """Store rows, and stop at the first one past a limit."""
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
    cells, counts = pa.concat_arrays([*pieces, pa.array(waiting, pa.string())]), np.array(widths, dtype=int)
    starts, widest = np.cumsum(counts) - counts, counts.max(initial=0)
    limits.require_bytes(4 * (widest * len(lines) - len(cells)), "With every row as long as its longest, the table")
    columns = [Column(trimmed(cells.take(pa.array(starts + k, mask=counts <= k)))) for k in range(widest)]
    return Grid(name, columns, np.array(lines, dtype=int), separator, notes)
