"""From a file's bytes to its table, whatever the format."""

from dataclasses import replace

from ...errors import InputError
from ..cells import Sieve, Table
from ..files import File, each_line, encoding_of, is_workbook, only_table
from ..phrases import quoted
from . import arff, columnar, delimited, excel

EXCEL = (".xlsx", ".xlsm", ".xls")


def scan(
    file: File, sheet: str | None = None, encoding: str | None = None, sieve: Sieve = iter, of_answers: bool = False
) -> Table:
    """The table in a file, with its cells still as text. Of a text file, only the rows that ``sieve`` lets through.

    A table ``of_answers`` may have more rows, and needs no numbers.
    """
    file = only_table(file)
    if _is_excel(file):
        return excel.scan(file, sheet, of_answers)
    if sheet is not None:
        raise InputError(f"Only an Excel file has sheets, and {quoted(file.name)} is not one.")
    if file.suffix in (".parquet", ".pq") or file.content[:4] == file.content[-4:] == b"PAR1":
        return columnar.from_parquet(file, of_answers)
    used = encoding_of(file) if encoding is None else encoding
    is_arff = arff.is_arff(each_line(file, used))
    table = arff.scan(file, used, sieve) if is_arff else delimited.scan(file, used, sieve, of_answers)
    return replace(table, assumed_encoding=used if encoding is None else None)


def sheet_names(file: File) -> list[str]:
    """The sheets of a workbook, hidden ones last. Any other file has none."""
    file = only_table(file)
    return excel.sheet_names(file) if _is_excel(file) else []


def _is_excel(file: File) -> bool:
    return file.suffix in EXCEL or is_workbook(file)
