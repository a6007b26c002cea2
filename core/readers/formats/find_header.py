"""Where the table stands among a file's cells: under titles, with or without a header, above footnotes."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.readers.columns.column_names import head_answers, names_labels, part_of_answer

from ...data.export import restored
from ...errors import InputError
from .. import limits
from ..cells import MOST_EXTRA_ROWS, Column, Grid, Kind, Table, kinds_of, unit
from ..phrases import counted, names, quoted

_TOTAL = re.compile(r"(grand )?(totals?|sum|somme|summe):?", re.IGNORECASE)
_MEAN = re.compile(r"(mean|average|moyenne):?", re.IGNORECASE)
_SEARCHED = 20_000  # cells, for the header of answers


class Uneven(InputError):
    """A row has too many cells, or too few."""


class _Head:
    """The first rows. Their later half shows what a row of data looks like."""

    def __init__(self, grid: Grid) -> None:
        n = min(len(grid.lines), 2 * MOST_EXTRA_ROWS)
        self.lines, self.widths = grid.lines[:n], grid.widths[:n]
        cells = pa.concat_arrays([grid.column(position, slice(n)) for position in range(self.widths.max())])
        self.cells = cells.to_numpy(zero_copy_only=False).reshape(-1, n).T
        kinds = kinds_of(cells).reshape(-1, n).T
        self.is_number, self.is_word = kinds >= Kind.WHOLE, kinds == Kind.WORD
        self.numeric = self.is_number[n // 2 :].sum(axis=0) >= np.maximum(self.is_word[n // 2 :].sum(axis=0), 1)
        self.numbers = self.is_number[:, self.numeric].sum(axis=1)
        self.words = self.is_word[:, self.numeric].sum(axis=1)  # where the data has numbers
        self.filled = (self.cells != "").sum(axis=1)
        self.usual = np.median(self.filled[n // 2 :])
        self.wide = 2 * self.filled > self.usual
        self.first_full = int(np.argmax(self.filled + (self.cells[:, 0] == "") >= max(2, self.usual)))

    def shares_a_word(self, row: int) -> bool:
        """Whether other rows repeat one of its words, as they repeat a class and not a column's name."""
        same = self.cells[row + 1 :] == self.cells[row]
        return same[~same.all(axis=1)][:, self.is_word[row] & ~self.numeric].any()

    def names_labels(self, row: int) -> bool:
        return any(map(names_labels, self.cells[row]))

    def header_of_answers(self) -> int | None:
        rows = self.cells[: _SEARCHED // self.cells.shape[1]]
        return next((row for row, cells in enumerate(rows) if head_answers(set(cells))), None)

    def top_of_answers(self) -> tuple[int | None, int]:
        """The header, if any, and the first row of data, in a table that may hold only words."""
        if (header := self.header_of_answers()) is not None:
            return header, header + 1
        if self.numeric.any():
            header, start = _header_and_start(self)
            corner = self.cells[start, 0]
            heads_ids = part_of_answer(corner) or (not corner and self.is_word[start + 1 :, 0].all())
            if header is not None or not (heads_ids or self.numbers_annotators(start)):
                return header, start
            return start, start + 1  # the other columns are called by numbers
        first = self.first_full
        return (None, first) if self.shares_a_word(first) else (first, first + 1)

    def top_of_categories(self) -> tuple[int | None, int]:
        """Without numbers, the first full row is data if most of its cells come again in their columns."""
        first = self.first_full
        same = self.cells[first + 1 :] == self.cells[first]
        repeated = same.any(axis=0)[self.cells[first] != ""]
        return (
            (None, first)
            if 2 * repeated.sum() >= len(repeated) and not self.names_labels(first)
            else (first, first + 1)
        )

    def numbers_annotators(self, row: int) -> bool:
        """Whether it reads like “image, 101, 102”: a word, then numbers that differ, unlike the rows below."""
        (corner, *others), below = self.cells[row, : self.widths[row]], self.cells[row + 1 :]
        if not self.is_word[row, 0] or not all(map(str.isdecimal, others)) or not 1 < len(set(others)) == len(others):
            return False
        heads_ids = not re.search(r"\d", corner) and all(re.search(r"\d", cell) for cell in below[:, 0])
        are_new = corner not in below[:, 0] and set(others).isdisjoint(below[:, 1:].ravel())
        return len(below) > 1 and (heads_ids or (are_new and len(set(below[:, 1:].ravel())) < below[:, 1:].size / 2))

    def counts_columns(self, row: int) -> bool:
        """Whether it reads 0, 1, 2, …, as pandas names columns that have no names."""
        cells = [cell for cell in self.cells[row] if cell]
        return len(cells) > 2 and cells == list(map(str, range(len(cells))))

    def is_header(self, row: int) -> bool:
        if not self.wide[row] or self.shares_a_word(row):
            return False
        ends_in_word = self.is_word[row][self.cells[row] != ""][-1]
        worded = self.words[row] > self.numbers[row] or (self.words[row] and ends_in_word)
        over_row_numbers = not self.cells[row, 0] and self.numeric[0] and not self.numeric[1:].any()
        return bool(worded or over_row_numbers or self.names_labels(row) or self.counts_columns(row))

    def may_be_header(self, row: int) -> bool:
        """Whether it reads like “2019, 2020, kind” over classes that all repeat."""
        numbers = pd.to_numeric(self.cells[row, self.numeric], errors="coerce")
        rising = len(numbers) > 1 and (np.diff(numbers) > 0).all() and not self.numeric[-1]
        classes = pd.Series(self.cells[row:, -1]).value_counts(sort=False).to_numpy()
        return bool(rising and len(classes) > 1 and classes[0] == 1 and classes[1:].min() > 2)


def holds_data(grid: Grid) -> bool:
    if not len(grid.lines):
        return False
    head = _Head(grid)
    return int(np.count_nonzero(head.numbers)) > 1 or (grid.of_answers and head.header_of_answers() is not None)


def find_table(grid: Grid) -> Table:
    if not len(grid.lines):
        raise InputError(f"{quoted(grid.name)} is empty.")
    head, word = _Head(grid), unit(grid.separator)
    if grid.of_answers:
        header, start = head.top_of_answers()
    else:
        header, start = _header_and_start(head) if head.numeric.any() else head.top_of_categories()
    if header is None and head.may_be_header(start):
        raise InputError(
            f"On {word} {grid.lines[start]} stands either a header of numbers or the only row of its class. "
            "Give the table a header in which the class column is called “class”."
        )
    stop = len(grid.lines)
    while stop > max(start + 1, len(grid.lines) - MOST_EXTRA_ROWS) and _is_footer(grid, stop - 1, slice(start, stop)):
        stop -= 1
    notes = [*grid.notes]
    for rows, where in [(range(start), "above"), (range(stop, len(grid.lines)), "below")]:
        for row in rows:
            if row != header:
                text = quoted(" ".join(filter(None, grid.row(row))))
                notes.append(f"Left out {word} {grid.lines[row]}, which stands {where} the data: {text}.")
    body = slice(start, stop)
    if header is None:
        notes.append("There is no header, so the columns are numbered.")
    elif head.numbers[header] and not head.names_labels(header):
        notes.append(f"The header is taken to be {word} {grid.lines[header]}, though it holds numbers.")
    headers = None if header is None else _with_row_names(grid, grid.row(header), body)
    if grid.separator is not None:
        _require_even(grid, headers and _over_cells(grid, headers, body, notes), body)
    width = max(grid.widths[body].max(initial=0), len(headers or []))
    cells = [grid.column(position, body) for position in range(width)]
    return named_table(grid.name, headers, cells, grid.lines[body], grid.separator, notes, (), grid.of_answers)


def _header_and_start(head: _Head) -> tuple[int | None, int]:
    first = int(np.argmax((head.numbers > head.words) & head.wide))
    candidates = [row for row in range(first + 1) if head.is_header(row)]
    if not candidates:
        gappy = (head.numbers > 0) & ~head.is_word.any(axis=1) & (head.widths == head.widths[first])
        return None, min(first, int(np.argmax((head.filled >= head.usual) | gappy)))

    def merit(row: int) -> tuple[bool, int, bool]:
        touches_data = head.lines[first] - head.lines[row] == first - row
        return head.names_labels(row), len(set(head.cells[row]) - {""}), touches_data

    header = max(candidates, key=merit)
    start = header + 1
    while start < first and head.words[start] > 1 and not head.numbers[start] and not head.shares_a_word(start):
        start += 1  # a row of units
    return header, start


def _is_footer(grid: Grid, row: int, body: slice) -> bool:
    cells = grid.row(row)
    if cells[-1].startswith("Belief Lab "):
        return False  # a row of our own download, whose class may be called “total”
    if cells[0] and not any(cells[1:]) and np.median(grid.widths[body]) > 1:
        is_unanswered = grid.of_answers and len(cells) > 1 and not re.search(r"[\s:]", cells[0])
        if not is_unanswered:
            return kinds_of(pa.array(cells[:1]))[0] == Kind.WORD
    for position, cell in enumerate(cells[:1] if grid.of_answers else cells):
        if _TOTAL.fullmatch(cell) or (position == 0 and _MEAN.fullmatch(cell)):
            texts = grid.column(position, body)
            may_be_class = all(cells) and (position > 0 or len(texts.unique()) <= len(texts) / 2)
            if pc.sum(pc.equal(texts, cell)).as_py() == 1 and (not may_be_class or _may_sum_up(grid, body)):
                return True
    return False


def _may_sum_up(grid: Grid, body: slice) -> bool:
    """Whether the last row may hold the sum or the mean of a column."""
    columns = (Column("", None, grid.column(position, body)) for position in range(grid.widths[body][-1]))
    for values in (column.numbers for column in columns if column.kinds[-1] >= Kind.WHOLE):
        if values is None:
            return True
        total, count = np.nansum(values[:-1]), np.isfinite(values[:-1]).sum()
        if np.isclose(total, [values[-1], values[-1] * count], rtol=0.005).any():
            return True
    return False


def _over_cells(grid: Grid, headers: list[str], body: slice, notes: list[str]) -> list[str]:
    """The header without the last names that no row of answers reaches, as Mechanical Turk's Approve and Reject."""
    widths = grid.widths[body]
    if headers[-2:] == ["Approve", "Reject"] and any(headers[:-2]):
        return [*headers[:-2], "", ""]
    if not grid.of_answers or grid.separator == " " or len(widths) < 2 or np.ptp(widths):
        return headers
    reached, lacking = headers[: widths[0]], [*filter(None, headers[widths[0] :])]
    if not lacking or not any(reached) or any(map(part_of_answer, lacking)):
        return headers
    notes.append(f"No row has a cell for {names(lacking)}.")
    return reached


def _with_row_names(grid: Grid, headers: list[str], body: slice) -> list[str]:
    """R writes no header cell over its row names."""
    if grid.separator is None or not (grid.widths[body] == len(headers) + 1).all():
        return headers
    first, last = (Column("", None, grid.column(position, body)) for position in (0, len(headers)))
    named = first.counts[Kind.WORD] + first.counts[Kind.WHOLE] == len(first.cells) == len(first.cells.unique())
    counting = not first.is_numeric or first.cells.to_pylist() == [str(k + 1) for k in range(len(first.cells))]
    return ["", *headers] if named and counting and not last.is_empty else headers


def _require_even(grid: Grid, headers: list[str] | None, body: slice) -> None:
    """A row with a cell too many or too few has its values under the wrong columns."""
    widths = grid.widths[body]
    is_filled = pc.binary_length(grid.cells).to_numpy() > 0
    used = widths.copy()  # up to the last filled cell
    ending_empty = np.arange(len(used))
    while len(ending_empty):
        last = grid.starts[body][ending_empty] + grid.steps[body][ending_empty] * (used[ending_empty] - 1)
        ending_empty = ending_empty[~is_filled[last] & (used[ending_empty] > 1)]
        used[ending_empty] -= 1
    if headers is None:
        most = int(np.bincount(widths).argmax())
        least, model = used[widths == most].max(), "most lines have"
    else:
        most, least, model = len(headers), np.flatnonzero(headers)[-1] + 1, "the header has"
    uneven = np.flatnonzero((widths < least) | (used > most))
    if len(uneven):
        row = uneven[0]
        hint = " A decimal comma, or a name with the separator in it, needs quotes." * int(widths[row] > most)
        raise Uneven(
            f"On line {grid.lines[body][row]} the row has {counted(widths[row], 'cell')}, but {model} {least}.{hint}"
        )


def named_table(
    name: str,
    headers: Sequence[str] | None,
    cells: Sequence[pa.Array],
    lines: np.ndarray,
    separator: str | None,
    notes: list[str],
    index: Collection[str] = (),
    of_answers: bool = False,
) -> Table:
    """The table of these columns, each under a name of its own. Nameless empty ones are no columns."""
    columns: dict[str, Column] = {}
    for position, values in enumerate(cells):
        written = headers[position] if headers and position < len(headers) else ""
        header = None if headers is None else restored(" ".join(written.split()))
        title = unique = header or f"column {position + 1}"
        copies = 1
        while unique in columns:
            copies += 1
            unique = f"{title} #{copies}"
        column = Column(unique, header, values, written in index)
        if header or not column.is_empty:
            columns[unique] = column
    if not len(lines):
        raise InputError(f"{quoted(name)} has a header and no rows.")
    limits.require_shape(len(lines), len(columns), of_answers)
    return Table(name, list(columns.values()), lines, separator, notes)
