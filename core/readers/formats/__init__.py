"""From a file's bytes to its table, whatever the format."""

import io
from dataclasses import replace
from os import PathLike
from typing import Any

import pandas as pd

from ...errors import InputError
from ..cells import Table
from ..files import File, as_path, decoded, from_stream, is_workbook, lines_of, load, only_table
from ..phrases import quoted
from . import arff, columnar, delimited, excel, records

EXCEL = (".xlsx", ".xlsm", ".xls")


def scan_source(source: Any, sheet: str | None = None, encoding: str | None = None, of_answers: bool = False) -> Table:
    """The table in a path, an open file or a DataFrame."""
    if isinstance(source, pd.DataFrame):
        if sheet is not None:
            raise InputError("Only an Excel file has sheets, and a DataFrame is not one.")
        return columnar.from_frame(source, of_answers)
    if not isinstance(source, str | PathLike) and not hasattr(source, "read"):
        raise InputError(f"Expected a path, an open file or a DataFrame, not {type(source).__name__}.")
    file = from_stream(source) if hasattr(source, "read") else load(as_path(source))
    return scan(file, sheet, "utf-8" if isinstance(source, io.TextIOBase) else encoding, of_answers=of_answers)


def scan(file: File, sheet: str | None = None, encoding: str | None = None, of_answers: bool = False) -> Table:
    """The table in a file. A table ``of_answers`` may have more rows, and needs no numbers."""
    file = only_table(file)
    if _is_excel(file):
        return excel.scan(file, sheet, of_answers)
    if sheet is not None:
        raise InputError(f"Only an Excel file has sheets, and {quoted(file.name)} is not one.")
    if file.suffix in (".parquet", ".pq") or file.content[:4] == file.content[-4:] == b"PAR1":
        return columnar.from_parquet(file, of_answers)
    text, used = decoded(file, encoding)
    if records.is_json(text, file.suffix):
        table = records.scan(file.name, text, of_answers)
    elif arff.is_arff(lines_of(text)):
        table = arff.scan(file.name, text)
    else:
        table = delimited.scan(file.name, text, of_answers)
    return replace(table, assumed_encoding=used if encoding is None else None)


def sheet_names(file: File) -> list[str]:
    """The sheets of a workbook, hidden ones last. Any other file has none."""
    file = only_table(file)
    return excel.sheet_names(file) if _is_excel(file) else []


def _is_excel(file: File) -> bool:
    return file.suffix in EXCEL or is_workbook(file)
