"""From a file's bytes to its table, whatever the format."""

import io
from itertools import chain
from os import PathLike
from typing import IO, TypeAlias

import pandas as pd

from ...data.dataset import WARNING
from ...errors import InputError
from .. import limits
from ..cells import Table
from ..files import File, as_path, decoded, from_stream, is_workbook, load, only_table
from ..phrases import quoted
from . import arff, columnar, delimited, excel, records

Source: TypeAlias = str | PathLike[str] | IO[str] | IO[bytes] | pd.DataFrame | File


def scan(source: Source, sheet: str | None = None, encoding: str | None = None, of_answers: bool = False) -> Table:
    """The table in a file or a DataFrame. A table ``of_answers`` may have more rows, and needs no numbers."""
    if isinstance(source, pd.DataFrame):
        if sheet is not None:
            raise InputError("Only an Excel file has sheets, and a DataFrame is not one.")
        return columnar.from_frame(source, of_answers)
    file = only_table(_as_file(source))
    if _is_excel(file):
        table = excel.scan(file, sheet, of_answers)
    elif sheet is not None:
        raise InputError(f"Only an Excel file has sheets, and {quoted(file.name)} is not one.")
    elif file.suffix in (".parquet", ".pq") or file.content[:4] == file.content[-4:] == b"PAR1":
        table = columnar.from_parquet(file)
    else:
        table = _scan_text(file, "utf-8" if isinstance(source, io.TextIOBase) else encoding, of_answers)
    limits.require_shape(len(table.lines), of_answers=of_answers)
    return table


def _as_file(source: Source) -> File:
    if isinstance(source, str | PathLike):
        return load(as_path(source))
    if not isinstance(source, File) and not hasattr(source, "read"):
        raise InputError(f"Expected a path, an open file or a DataFrame, not {type(source).__name__}.")
    return source if isinstance(source, File) else from_stream(source)


def _scan_text(file: File, encoding: str | None, of_answers: bool) -> Table:
    text, used = decoded(file, encoding)
    if records.is_json(text, file.suffix):
        table = records.scan(file.name, text, of_answers)
    elif arff.is_arff(text):
        table = arff.scan(file.name, text, of_answers)
    else:
        table = delimited.scan(file.name, text, of_answers)
    if encoding is None:
        table.notes = [*_encoding_notes(table, used), *table.notes]
    return table


def _encoding_notes(table: Table, encoding: str) -> list[str]:
    """Any encoding but Unicode's is a guess, so the note shows a name as it was read."""
    if encoding.lower().startswith(("utf-8", "ascii")):
        return []
    note = f"The file is not in UTF-8, and is read as {encoding}."
    if encoding.lower().startswith("utf"):
        return [note]
    cells = (text for column in table.columns if not column.is_numeric for text in column.distinct.texts)
    texts = chain((column.name for column in table.columns), cells)
    example = next((quoted(text) for text in texts if not text.isascii()), "a name")
    return [f"{WARNING}{note} If {example} looks wrong, choose its encoding (in Python, encoding=)."]


def sheet_names(file: File) -> list[str]:
    """The sheets of a workbook, hidden ones last. Any other file has none."""
    file = only_table(file)
    return excel.sheet_names(file) if _is_excel(file) else []


def _is_excel(file: File) -> bool:
    return file.suffix in (".xlsx", ".xlsm", ".xls") or is_workbook(file)
