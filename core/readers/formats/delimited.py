"""Text with one row a line, and commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.readers.columns.column_names import head_answers

from ...data.export import MADE_WITH
from ...errors import InputError
from .. import limits
from ..cells import MOST_EXTRA_ROWS, Grid, Kind, Sieve, Table, gather, kinds_of, matches, trimmed
from ..files import File, each_line
from .find_header import Uneven, find_table

_SEPARATORS = "\t;,| "  # the first wins a tie
_SAMPLED_LINES, _SAMPLED_WIDTH = 200, 400
_AT_ONCE = range(2**18, 2**25)  # bytes: a smaller file gains no time, and a larger one would take much memory
_IN_SINGLE_QUOTES = re.compile(r"(?<![^,;\t |])'[^']*'(?![^,;\t |])")


def scan(file: File, encoding: str, sieve: Sieve = iter, of_answers: bool = False) -> Table:
    filled = (line.strip("\n ") for line in each_line(file, encoding) if line.strip())
    sample = [line[:_SAMPLED_WIDTH] for line in islice(filled, _SAMPLED_LINES)]
    is_our_download = next(each_line(file, encoding), "").rstrip().endswith(f",{MADE_WITH}")
    separator = "," if is_our_download else _separator(sample)
    quote = '"' if is_our_download else _quote(sample, separator)
    records = _records(each_line(file, encoding), separator, quote)
    grid = _split_at_once(file, encoding, separator, quote) if of_answers and len(file.content) in _AT_ONCE else None
    grid = grid or gather(file.name, sieve(records), separator, [], of_answers)
    try:
        return find_table(grid)
    except Uneven:
        if separator == "\t":
            with suppress(Uneven):
                return find_table(_without_empty_cells(grid))
        raise


def _split_at_once(file: File, encoding: str, separator: str, quote: str) -> Grid | None:
    """What ``gather`` would give, many times faster. None unless every separator and line break ends a cell."""
    try:
        text = file.content.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n")
        lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    except UnicodeError:
        return None
    if separator == " " or "\r" in text or "\0" in text or text.count(separator) + len(lines) > 2 * limits.SHEET_CELLS:
        return None
    is_filled = pc.match_substring_regex(lines, rf"[^\s\p{{Z}}{quote}{separator}]")
    rows = pc.split_pattern(lines.filter(is_filled), separator)
    cells, widths = rows.flatten(), rows.value_lengths().to_numpy().astype(int)
    limits.require_shape(len(widths) - MOST_EXTRA_ROWS, widths.max(initial=0) - 1, of_answers=True)
    if quote in text:
        if not matches(cells, f"[^{quote}]*|{quote}[^{quote}]*{quote}").all():
            return None
        cells = pc.utf8_trim(cells, quote)
    numbers = np.flatnonzero(is_filled.to_numpy(zero_copy_only=False)) + 1
    return Grid(file.name, trimmed(cells), widths, numbers, separator, of_answers=True)


def _separator(sample: list[str]) -> str:
    """The one that sets most numbers apart, and leaves the fewest lines with another separator inside a word."""
    if not sample:
        return ","
    scores = {}
    sample = [_IN_SINGLE_QUOTES.sub(lambda found: found[0].replace("'", '"'), line) for line in sample]
    bars_join_classes = any("|" not in line for line in sample) and all(re.match("[^|]*[,;\t]", s) for s in sample)
    for separator in _SEPARATORS.replace("|", "") if bars_join_classes else _SEPARATORS:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample]
        cells = trimmed(pa.array([cell for row in rows for cell in row], pa.string()))
        line_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        kinds = kinds_of(cells)
        is_unsplit = (kinds == Kind.WORD) & pc.match_substring_regex(cells, "[\t;,]").to_numpy(zero_copy_only=False)
        if separator in "| ":  # these also join classes and words, so numbers beside unsplit cells prove nothing
            kinds[np.isin(line_of, line_of[is_unsplit])] = Kind.WORD
        is_apart = np.bincount(line_of)[line_of] > 1
        if numbers := np.count_nonzero(is_apart & (kinds >= Kind.WHOLE)):
            scores[separator] = numbers - len(np.unique(line_of[is_unsplit]))
    return max(scores, key=scores.__getitem__) if scores else _separator_of_answers(sample)


def _separator_of_answers(sample: list[str]) -> str:
    """A table of answers may hold no number, so its header has to tell, or else which one gives even rows."""
    for separator in _SEPARATORS:
        if any(head_answers(next(csv.reader([line], delimiter=separator))) for line in sample):
            return separator

    def even_rows(separator: str) -> int:
        widths = [len(next(csv.reader([line], delimiter=separator))) for line in sample]
        return np.bincount(widths)[2:].max(initial=0)

    return max(",\t;", key=even_rows)


def _quote(sample: list[str], separator: str) -> str:
    """The single quote, if it is only ever seen around whole cells."""
    text = separator.join(sample)
    rest = _IN_SINGLE_QUOTES.sub("", text)
    return "'" if rest != text and "'" not in rest and '"' not in rest else '"'


def _records(lines: Iterable[str], separator: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    record: list[str] = []  # the lines of the row being read

    def remembered() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line

    reader, done = csv.reader(remembered(), delimiter=separator, quotechar=quote, skipinitialspace=True), 0
    try:
        for row in reader:
            if len(record) > 1:  # either a cell of several lines, or a stray quote that swallowed rows
                list(csv.reader(record, reader.dialect, strict=True))
            yield done + 1, row
            done = reader.line_num
            record.clear()
    except csv.Error as error:
        raise InputError(f"On line {done + 1} a quotation mark is not closed, or a cell is too long.") from error


def _without_empty_cells(grid: Grid) -> Grid:
    is_filled = pc.not_equal(grid.cells, "")
    widths = np.array([is_filled.slice(start, n).true_count for start, n in zip(grid.starts, grid.widths, strict=True)])
    note = "Several tabs in a row are read as one, since that gives every row the same number of cells."
    return replace(grid, cells=grid.cells.filter(is_filled), widths=widths, notes=[*grid.notes, note])
