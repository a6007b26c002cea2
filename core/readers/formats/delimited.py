"""Text with one row a line, and commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, repeat, tee

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ...data.export import MADE_WITH
from ...errors import InputError
from .. import limits
from ..cells import Column, Kind, Table, kinds_of, trimmed
from ..columns.roles import head_answers
from ..files import lines_of
from .find_header import Uneven, find_table
from .grid import MOST_EXTRA_ROWS, Grid, gather

_SEPARATORS = "\t;,| "  # the first wins a tie
_SAMPLED_LINES, _SAMPLED_WIDTH = 200, 400
_IN_SINGLE_QUOTES = re.compile(r"(?<![^,;\t |])'[^']*'(?![^,;\t |])")


def scan(name: str, text: str, of_answers: bool) -> Table:
    filled = (line.strip("\n ") for line in lines_of(text) if line.strip())
    sample = [line[:_SAMPLED_WIDTH] for line in islice(filled, _SAMPLED_LINES)]
    is_our_download = next(lines_of(text), "").replace('"', "").rstrip().endswith(f",{MADE_WITH}")
    separator = "," if is_our_download else _separator(sample)
    quote = '"' if is_our_download else _quote(sample, separator)
    try:
        return find_table(_split(name, text, separator, quote, of_answers), of_answers)
    except Uneven:
        if separator == "\t":
            rows = ((line, [*filter(str.strip, row)]) for line, row in _records(text, separator, quote))
            note = "Several tabs in a row are read as one, since that gives every row the same number of cells."
            with suppress(Uneven):
                return find_table(gather(name, rows, separator, [note], of_answers), of_answers)
        raise


def _split(name: str, text: str, separator: str, quote: str, of_answers: bool) -> Grid:
    """The csv module splits the top, where titles may stand. It also splits the rest if Arrow cannot."""
    if (count := text.count("\n")) > limits.LINES:
        limits.require_shape(count)
    records = _records(text, separator, quote)
    top = gather(name, islice(records, MOST_EXTRA_ROWS), separator, [], of_answers)
    line, row = next(records, (0, []))
    if not line:
        return top
    rest = _rectangle(text, separator, quote, line, len(row)) if len(row) >= len(top.columns) else None
    if rest is None:
        return gather(name, _records(text, separator, quote), separator, [], of_answers)
    above = chain((column.stored for column in top.columns), repeat(pa.nulls(len(top.lines), pa.string())))
    columns = [Column(trimmed(pa.concat_arrays([next(above), *below.chunks]))) for below in rest.columns]
    grid = Grid(name, columns, np.r_[top.lines, line + np.arange(rest.num_rows)], separator)
    is_filled = np.any([column.filled for column in columns], axis=0)
    return grid if is_filled.all() else grid.take(is_filled)


def _rectangle(text: str, separator: str, quote: str, first_line: int, width: int) -> pa.Table | None:
    """Arrow is several times as fast, but needs rows of one line and one width, with no spaces before a quote."""
    if not 0 < width <= limits.COLUMNS or separator == " " or (quote in text and f" {quote}" in text):
        return None
    content, keys = (text.rstrip("\n") + "\n").encode(), list(map(str, range(width)))
    try:
        read = pa.csv.read_csv(
            pa.py_buffer(content),
            pa.csv.ReadOptions(column_names=keys, skip_rows=first_line - 1, use_threads=False, block_size=len(content)),
            pa.csv.ParseOptions(delimiter=separator, quote_char=quote, newlines_in_values=True),
            pa.csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return read if first_line - 1 + read.num_rows == content.count(b"\n") else None


def _separator(sample: list[str]) -> str:
    """The one that sets most numbers apart, and leaves the fewest lines with another separator inside a word."""
    scores = {}
    sample = [_IN_SINGLE_QUOTES.sub(lambda found: found[0].replace("'", '"'), line) for line in sample]
    bars_join_classes = any("|" not in line for line in sample) and all(re.match("[^|]*[,;\t]", s) for s in sample)
    present = set("".join(sample)) - ({"|"} if bars_join_classes else set())
    for separator in (sign for sign in _SEPARATORS if sign in present):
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


def _records(text: str, separator: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line on which it starts."""
    read, again = tee(lines_of(text))
    reader, done = csv.reader(read, delimiter=separator, quotechar=quote, skipinitialspace=True), 0
    try:
        for row in reader:
            if len(record := list(islice(again, reader.line_num - done))) > 1:  # a stray quote may have swallowed rows
                list(csv.reader(record, reader.dialect, strict=True))
            yield done + 1, row
            done = reader.line_num
    except csv.Error as error:
        raise InputError(f"On line {done + 1} a quotation mark is not closed, or a cell is too long.") from error
