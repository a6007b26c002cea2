"""From the bytes of a text, Excel or Parquet file to its table.

Each format's library is imported when it is needed, which keeps the dashboard's start short.
"""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile, is_zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from . import limits
from .cells import Grid, Table, gather, trimmed
from .files import File, each_line, encoding_of, only_table, opening
from .layout import find_table, holds_numbers, named_table
from .phrases import names, quoted

EXCEL = (".xlsx", ".xlsm", ".xls")
_SEVERAL_CELLS = re.compile(r"[;\t]|,.*\D|\D.*,")
_SNIFFED_LINES, _SNIFFED_WIDTH = 60, 400


def scan(file: File, sheet: str | None = None, encoding: str | None = None) -> Table:
    """The table in a file, with its cells still as text."""
    file = only_table(file)
    if file.suffix in EXCEL:
        return _excel(file, sheet)
    if sheet is not None:
        raise InputError(f"Only an Excel file has sheets, and {quoted(file.name)} is not one.")
    return _parquet(file) if file.suffix in (".parquet", ".pq") else find_table(_text(file, encoding))


def _text(file: File, encoding: str | None) -> Grid:
    import clevercsv

    lines = list(each_line(file, encoding or encoding_of(file)))
    sample = [line[:_SNIFFED_WIDTH].strip("\n ") for line in lines[:_SNIFFED_LINES] if line.strip()]
    in_sets = all(_SEVERAL_CELLS.search(line.split("|")[0]) for line in sample)  # a bar also joins classes
    dialect = clevercsv.Sniffer().sniff("\n".join(sample), delimiters=",;\t " + "|" * (not in_sets))
    separator = (dialect and dialect.delimiter) or ","
    return gather(file.name, _records(lines, separator), separator, [])


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, done = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # either a cell of several lines, or a stray quote that swallowed rows
                list(csv.reader(lines[done : reader.line_num], delimiter=separator, skipinitialspace=True, strict=True))
            yield done + 1, row
            done = reader.line_num
    except csv.Error as error:
        raise InputError(f"On line {done + 1} a quotation mark is not closed, or a cell is too long.") from error


def sheet_names(file: File) -> list[str]:
    """The sheets of a workbook, hidden ones last."""
    with opening(file, "an Excel workbook"):
        if not is_zipfile(io.BytesIO(file.content)):
            return list(map(str, pd.ExcelFile(io.BytesIO(file.content), engine="calamine").sheet_names))
        with closing(_workbook(file)) as book:
            return [page.title for page in sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")]


def _workbook(file: File) -> Any:
    import openpyxl

    limits.require_bytes(sum(i.file_size for i in ZipFile(io.BytesIO(file.content)).infolist()), "Unpacked, the file")
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
        return openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)


def _excel(file: File, sheet: str | None) -> Table:
    sheets = sheet_names(file)
    if sheet is not None and sheet not in sheets:
        raise InputError(f"There is no sheet {quoted(sheet)}. The sheets are {names(sheets)}.")
    for title in sheets if sheet is None else [sheet]:
        others = [other for other in sheets if other != title]
        notes = [f"The sheet {quoted(title)} is read. Left out: {names(others)}."] * bool(others)
        with opening(file, "an Excel workbook"):
            rows = (["" if cell is None else str(cell) for cell in row] for row in _sheet_rows(file, title))
            grid = gather(file.name, enumerate(map(_without_padding, rows), 1), None, notes)
        if sheet or not others or holds_numbers(grid):  # pass over a cover sheet
            return find_table(grid)
    raise InputError(f"No sheet of {quoted(file.name)} holds rows of numbers.")


def _sheet_rows(file: File, title: str) -> Iterator[Iterable[Any]]:
    """Calamine holds a sheet as one rectangle, which only the old format keeps small. Openpyxl streams."""
    if not is_zipfile(io.BytesIO(file.content)):
        options: dict[str, Any] = {"header": None, "dtype": object, "na_filter": False, "engine": "calamine"}
        yield from pd.read_excel(io.BytesIO(file.content), title, **options).itertuples(index=False)
        return
    with closing(_workbook(file)) as book:
        book[title].reset_dimensions()  # some programs write wrong ones
        yield from book[title].iter_rows(values_only=True)


def _without_padding(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


def _parquet(file: File) -> Table:
    from pyarrow import parquet

    with opening(file, "a Parquet file"):
        source = parquet.ParquetFile(io.BytesIO(file.content))
        schema, about = source.schema_arrow, source.metadata
        limits.require_shape(about.num_rows, about.num_columns)
        stored = sum(about.row_group(k).total_byte_size for k in range(about.num_row_groups))
        limits.require_bytes(max(stored, about.num_rows * about.num_columns), "Unpacked, the file")
        batches, size = [], 0
        for batch in source.iter_batches(256):  # repeated values unpack to more than the metadata tells
            size += batch.nbytes
            limits.require_bytes(size, "Unpacked, the file")
            batches.append(batch)
        columns = [_as_text(column.combine_chunks()) for column in pa.Table.from_batches(batches, schema).columns]
        index = [name for name in (schema.pandas_metadata or {}).get("index_columns", []) if isinstance(name, str)]
    return named_table(file.name, schema.names, columns, range(1, about.num_rows + 1), None, [], index)


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):  # a set of classes
        column = pc.binary_join(column.cast(pa.list_(pa.string())), "|")
    elif pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
    elif pa.types.is_nested(column.type) or pa.types.is_binary(column.type):
        column = pa.array(["" if value is None else str(value) for value in column.to_pylist()])
    return trimmed(column.cast(pa.string()).fill_null(""))
