"""Where the table stands among a file's cells: under titles, with or without a header, above footnotes."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa

from ...errors import InputError
from ..cells import Kind, Table, kinds_of
from ..columns.roles import ANSWER_PARTS, head_answers, names_labels, suggests
from ..phrases import counted, names, quoted
from .grid import MOST_EXTRA_ROWS, Grid

NO_HEADER = "There is no header, so the columns are numbered."
_TOTAL = re.compile(r"(grand )?(totals?|sum|somme|summe):?", re.IGNORECASE)
_MEAN = re.compile(r"(mean|average|moyenne):?", re.IGNORECASE)
_SEARCHED = 20_000  # cells, for the header of answers


class Uneven(InputError):
    """A row has too many cells, or too few."""


class _Head:
    """The first rows. Their later half shows what a row of data looks like."""

    def __init__(self, grid: Grid) -> None:
        grid = grid.take(slice(2 * MOST_EXTRA_ROWS))
        n, self.lines, self.widths = len(grid.lines), grid.lines, grid.widths
        cells = pa.concat_arrays([column.cells for column in grid.columns[: self.widths.max()]])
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
            header, start = self.top_of_numbers()
            corner = self.cells[start, 0]
            heads_ids = suggests(corner, *ANSWER_PARTS) or (not corner and self.is_word[start + 1 :, 0].all())
            if header is not None or not (heads_ids or self.numbers_annotators(start)):
                return header, start
            return start, start + 1  # the other columns are called by numbers
        first = self.first_full
        return (None, first) if self.shares_a_word(first) else (first, first + 1)

    def top_of_categories(self) -> tuple[int | None, int]:
        """Without numbers, the first full row is data if most of its cells come again in their columns."""
        first = self.first_full
        repeated = (self.cells[first + 1 :] == self.cells[first]).any(axis=0)[self.cells[first] != ""]
        is_data = 2 * repeated.sum() >= len(repeated) and not self.names_labels(first)
        return (None, first) if is_data else (first, first + 1)

    def top_of_numbers(self) -> tuple[int | None, int]:
        first = int(np.argmax((self.numbers > self.words) & self.wide))
        candidates = [row for row in range(first + 1) if self.is_header(row)]
        if not candidates:
            gappy = (self.numbers > 0) & ~self.is_word.any(axis=1) & (self.widths == self.widths[first])
            return None, min(first, int(np.argmax((self.filled >= self.usual) | gappy)))

        def merit(row: int) -> tuple[bool, int, bool]:
            touches_data = self.lines[first] - self.lines[row] == first - row
            return self.names_labels(row), len(set(self.cells[row]) - {""}), touches_data

        header = max(candidates, key=merit)
        start = header + 1
        while start < first and self.words[start] > 1 and not self.numbers[start] and not self.shares_a_word(start):
            start += 1  # a row of units
        return header, start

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


def holds_data(grid: Grid, of_answers: bool) -> bool:
    if not len(grid.lines):
        return False
    head = _Head(grid)
    return int(np.count_nonzero(head.numbers)) > 1 or (of_answers and head.header_of_answers() is not None)


def find_table(grid: Grid, of_answers: bool) -> Table:
    if not len(grid.lines):
        raise InputError(f"{quoted(grid.name)} is empty.")
    head = _Head(grid)
    if of_answers:
        header, start = head.top_of_answers()
    else:
        header, start = head.top_of_numbers() if head.numeric.any() else head.top_of_categories()
    if header is None and head.may_be_header(start):
        raise InputError(
            f"On {grid.place(start)} stands either a header of numbers or the only row of its class. "
            "Give the table a header in which the class column is called “class”."
        )
    body, stop = grid.take(slice(start, None)), len(grid.lines)
    while stop > max(start + 1, len(grid.lines) - MOST_EXTRA_ROWS) and _ends_in_footer(body, of_answers):
        body, stop = body.take(slice(-1)), stop - 1
    for row in [*range(start), *range(stop, len(grid.lines))]:
        if row != header:
            where, text = "above" if row < start else "below", quoted(" ".join(filter(None, grid.row(row))))
            body.notes.append(f"Left out {grid.place(row)}, which stands {where} the data: {text}.")
    if header is None:
        body.notes.append(NO_HEADER)
    elif head.numbers[header] and not head.names_labels(header):
        body.notes.append(f"The header is taken to be {grid.place(header)}, though it holds numbers.")
    headers = None if header is None else grid.row(header)
    if grid.separator is not None and len(body.lines):
        headers = headers and _with_row_names(body, headers)
        _require_even(body, headers and _over_cells(body, headers, of_answers))
    return body.under(headers)


def _ends_in_footer(body: Grid, of_answers: bool) -> bool:
    cells = body.row(-1)
    if cells[-1].startswith("Belief Lab "):
        return False  # a row of our own download, whose class may be called “total”
    if cells[0] and not any(cells[1:]) and np.median(body.widths) > 1:
        is_unanswered = of_answers and len(cells) > 1 and not re.search(r"[\s:]", cells[0])
        if not is_unanswered:
            return kinds_of(pa.array(cells[:1]))[0] == Kind.WORD
    for position, cell in enumerate(cells[:1] if of_answers else cells):
        if _TOTAL.fullmatch(cell) or (position == 0 and _MEAN.fullmatch(cell)):
            column = body.columns[position]
            may_be_class = all(cells) and (position > 0 or len(column.distinct.texts) <= column.size / 2)
            if column.cells.to_pylist().count(cell) == 1 and (not may_be_class or _may_sum_up(body)):
                return True
    return False


def _may_sum_up(body: Grid) -> bool:
    """Whether the last row may hold the sum or the mean of a column."""
    for values in (column.numbers for column in body.columns if column.kinds[-1] >= Kind.WHOLE):
        if values is None:
            return True
        total, count = np.nansum(values[:-1]), np.isfinite(values[:-1]).sum()
        if np.isclose(total, [values[-1], values[-1] * count], rtol=0.005).any():
            return True
    return False


def _over_cells(body: Grid, headers: list[str], of_answers: bool) -> list[str]:
    """The header without the last names that no row of answers reaches, as Mechanical Turk's Approve and Reject."""
    if headers[-2:] == ["Approve", "Reject"] and any(headers[:-2]):
        return [*headers[:-2], "", ""]
    if not of_answers or body.separator == " " or len(body.lines) < 2 or np.ptp(body.widths):
        return headers
    reached, lacking = headers[: body.widths[0]], [*filter(None, headers[body.widths[0] :])]
    if not lacking or not any(reached) or any(suggests(name, *ANSWER_PARTS) for name in lacking):
        return headers
    body.notes.append(f"No row has a cell for {names(lacking)}.")
    return reached


def _with_row_names(body: Grid, headers: list[str]) -> list[str]:
    """R writes no header cell over its row names."""
    if not (body.widths == len(headers) + 1).all():
        return headers
    first, last = body.columns[0], body.columns[len(headers)]
    named = first.words + first.counts[Kind.WHOLE] == first.size == len(first.distinct.texts)
    counting = not first.is_numeric or first.distinct.texts == [str(k + 1) for k in range(first.size)]
    return ["", *headers] if named and counting and not last.is_empty else headers


def _require_even(body: Grid, headers: list[str] | None) -> None:
    """A row with a cell too many or too few has its values under the wrong columns."""
    widths, used = body.widths, np.ones_like(body.widths)  # up to the last filled cell
    for count, column in enumerate(body.columns, 1):
        used[column.filled] = count
    if headers is None:
        most = int(np.bincount(widths).argmax())
        least, model = used[widths == most].max(), "most lines have"
    else:
        most, least, model = len(headers), np.flatnonzero(headers)[-1] + 1, "the header has"
    if (uneven := (widths < least) | (used > most)).any():
        row = uneven.argmax()
        hint = " A decimal comma, or a name with the separator in it, needs quotes." * int(widths[row] > most)
        raise Uneven(f"On {body.place(row)} the row has {counted(widths[row], 'cell')}, but {model} {least}.{hint}")
