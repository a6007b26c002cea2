"""Text with one row a line, and commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, tee

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.readers.columns.column_names import head_answers

from ...data.export import MADE_WITH
from ...errors import InputError
from .. import limits
from ..cells import MOST_EXTRA_ROWS, Grid, Kind, Table, gather, kinds_of, trimmed
from ..files import lines_of
from .find_header import Uneven, find_table

_SEPARATORS = "\t;,| "  # the first wins a tie
_SAMPLED_LINES, _SAMPLED_WIDTH = 200, 400
_IN_SINGLE_QUOTES = re.compile(r"(?<![^,;\t |])'[^']*'(?![^,;\t |])")


def scan(name: str, text: str, of_answers: bool = False) -> Table:
    filled = (line.strip("\n ") for line in lines_of(text) if line.strip())
    sample = [line[:_SAMPLED_WIDTH] for line in islice(filled, _SAMPLED_LINES)]
    is_our_download = next(lines_of(text), "").replace('"', "").rstrip().endswith(f",{MADE_WITH}")
    separator = "," if is_our_download else _separator(sample)
    grid = _split(name, text, separator, '"' if is_our_download else _quote(sample, separator), of_answers)
    try:
        return find_table(grid)
    except Uneven:
        if separator == "\t":
            rows = ((line, [*filter(None, grid.row(row))]) for row, line in enumerate(grid.lines))
            note = "Several tabs in a row are read as one, since that gives every row the same number of cells."
            with suppress(Uneven):
                return find_table(gather(name, rows, separator, [note], of_answers))
        raise


def _split(name: str, text: str, separator: str, quote: str, of_answers: bool) -> Grid:
    """Arrow splits the rows that are as wide as most of the first. It hands back the others, such as titles."""
    widths = [len(row) for _, row in islice(_records(lines_of(text), separator, quote), _SAMPLED_LINES)]
    width = max(1, int(np.bincount(widths, minlength=1).argmax()))
    limits.require_shape(columns=width - 1)
    if separator == " " or (quote in text and f" {quote}" in text):  # Arrow keeps the spaces before a cell
        text = re.sub(rf"(?m)(^|[{separator}]) *((?:{quote}[^{quote}]*{quote})*)", r"\1\2", text)
    content = f"\n{text}\n".encode()
    is_break = np.frombuffer(content, np.uint8) == ord("\n")
    if (count := np.count_nonzero(is_break)) > limits.LINES:
        limits.require_shape(rows=int(count))
    lines = np.flatnonzero(np.diff(np.flatnonzero(is_break)) > 1) + 1  # those that are not empty
    odd: dict[int, str] = {}

    def set_aside(row: pa.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    keys = list(map(str, range(width)))
    columns = pa.csv.read_csv(
        pa.py_buffer(content),
        pa.csv.ReadOptions(column_names=keys, use_threads=False, block_size=len(content) + 1),
        pa.csv.ParseOptions(
            delimiter=separator, quote_char=quote, newlines_in_values=True, invalid_row_handler=set_aside
        ),
        pa.csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string()), check_utf8=False),
    ).columns
    del content, is_break
    n = len(columns[0])
    if n + len(odd) != len(lines):  # a cell of several lines, or a stray quote
        lines = np.array([line for line, _ in _records(lines_of(text), separator, quote)], dtype=int)
    is_filled = np.zeros(n, dtype=bool)
    for position, column in enumerate(columns):
        columns[position] = trimmed(column.combine_chunks())
        is_filled |= pc.binary_length(columns[position]).to_numpy() > 0
        limits.require_shape(int(np.count_nonzero(is_filled)) - MOST_EXTRA_ROWS, of_answers=of_answers)
    rows = (row for k, cells in odd.items() for row in _records([cells], separator, quote, lines[k]))
    rest, even = gather(name, rows, separator, [], of_answers), np.flatnonzero(is_filled)
    lines = np.r_[np.delete(lines, list(odd))[even], rest.lines]
    order = np.argsort(lines, kind="stable")
    return replace(
        rest,
        cells=pa.concat_arrays([*columns, rest.cells]),
        starts=np.r_[even, n * width + rest.starts][order],
        steps=np.r_[np.full(len(even), n), rest.steps][order],
        widths=np.r_[np.full(len(even), width), rest.widths][order],
        lines=lines[order],
    )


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


def _records(lines: Iterable[str], separator: str, quote: str, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line on which it starts, which Arrow does not tell."""
    read, again = tee(lines)
    reader, done = csv.reader(read, delimiter=separator, quotechar=quote, skipinitialspace=True), 0
    try:
        for row in reader:
            if len(record := list(islice(again, reader.line_num - done))) > 1:  # a stray quote may have swallowed rows
                list(csv.reader(record, reader.dialect, strict=True))
            if row:
                yield first + done, row
            done = reader.line_num
    except csv.Error as error:
        raise InputError(f"On line {first + done} a quotation mark is not closed, or a cell is too long.") from error
