"""The sheets of an Excel workbook, with their error values and merged cells.

Calamine reads every kind of .xlsx. It reads an error value such as #REF! as an empty cell, which only the
text of an .xlsx lets us prevent, so xlrd reads .xls. Both are imported when needed, to keep the start short.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from ...errors import InputError
from .. import limits
from ..cells import Table
from ..columns.roles import names_labels
from ..files import ZIP, File, opening
from ..phrases import names, quoted
from .find_header import find_table, holds_data
from .grid import gather

_KIND = "an Excel workbook"
_FILLED_CELL = re.compile(rb"""\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>\s*<(?!/)""")
_ERROR_TYPE = re.compile(rb"""(\st=["'])e(["'][^<>]*>)""")

Merged = Sequence[tuple[int, int, int]]  # first row, last row and first column, from 0
Sheet = tuple[Iterable[Sequence[Any]], Merged]


def scan(file: File, sheet: str | None, of_answers: bool) -> Table:
    sheets = sheet_names(file)
    if sheet is not None and sheet not in sheets:
        raise InputError(f"There is no sheet {quoted(sheet)}. The sheets are {names(sheets)}.")
    for title in sheets if sheet is None else [sheet]:
        others = [other for other in sheets if other != title]
        notes = [f"The sheet {quoted(title)} is read. Left out: {names(others)}."] if others else []
        with opening(file, _KIND):
            rows, merged = _new_sheet(file, title) if file.content.startswith(ZIP) else _old_sheet(file, title)
            grid = gather(file.name, enumerate(_as_text(rows, merged, notes), 1), None, notes, of_answers)
        if sheet or not others or holds_data(grid, of_answers):  # pass over a cover sheet
            return find_table(grid, of_answers)
    if sheets:
        return scan(file, sheets[0], of_answers)
    raise InputError(f"{quoted(file.name)} has no sheet of cells.")


def sheet_names(file: File) -> list[str]:
    """Hidden ones come last."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with opening(file, _KIND):
        if not file.content.startswith(ZIP):
            book = _old_book(file)
            hidden = {name: book.sheet_by_name(name).visibility > 0 for name in book.sheet_names()}
        else:
            parts = ZipFile(io.BytesIO(file.content)).infolist()
            limits.require_bytes(sum(part.file_size for part in parts), "Unpacked, the file")
            hidden = {
                sheet.name: sheet.visible != SheetVisibleEnum.Visible
                for sheet in CalamineWorkbook.from_filelike(io.BytesIO(file.content)).sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            }
    return sorted(hidden, key=hidden.__getitem__)


def _as_text(rows: Iterable[Sequence[Any]], merged: Merged, notes: list[str]) -> Iterator[list[str]]:
    """A cell that is merged over several rows holds for each of them, unless it heads the labels."""
    starting: dict[int, list[tuple[int, int]]] = {}
    for first, last, position in merged:
        starting.setdefault(first, []).append((last, position))
    running: dict[int, tuple[int, str]] = {}  # for a column: the merged cell's last row, and its text
    repeated = False
    for number, values in enumerate(rows):
        row = [str(value).removesuffix(".0") if isinstance(value, float) else str(value) for value in values]
        running = {position: cell for position, cell in running.items() if number <= cell[0]}
        if running and any(row):
            row += [""] * (max(running) + 1 - len(row))
            for position, (_, text) in running.items():
                row[position] = text
            repeated = True
        for last, position in starting.get(number, []):
            if position < len(row) and row[position] and not names_labels(row[position]):
                running[position] = (last, row[position])
        while row and not row[-1]:
            row.pop()
        yield row
    if repeated:
        notes.append("A cell that is merged over several rows is read in each of them.")


def _new_sheet(file: File, title: str) -> Sheet:
    from python_calamine import CalamineWorkbook

    copy = io.BytesIO()
    with ZipFile(io.BytesIO(file.content)) as source, ZipFile(copy, "w") as target:
        wanted = _part_name(source, title)
        for name in source.namelist():
            content = source.read(name)
            if PurePosixPath(name).name.lower() == wanted:
                _require_small(content)
                content = _ERROR_TYPE.sub(rb"\1str\2", content)
            target.writestr(name, content)
    copy.seek(0)
    sheet = CalamineWorkbook.from_filelike(copy).get_sheet_by_name(title)
    if sheet.start is None:
        return [], []
    rows = ([""] * sheet.start[1] + row if len(row) == sheet.width else row for row in sheet.iter_rows())
    return rows, [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or []]


def _part_name(archive: ZipFile, title: str) -> str:
    """The name of the file, inside the workbook, that holds a sheet."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == title)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    return next(PurePosixPath(found.attrib["Target"]).name.lower() for found in links if found.get("Id") == link)


def _require_small(sheet: bytes) -> None:
    """Calamine holds a sheet as one rectangle, so a single far cell could take all the memory."""
    letters, height = set(), 0
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(letters, key=lambda name: (len(name), name), default=b"A").upper()
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last)))
    limits.require_shape(columns=width)
    if height * width > limits.SHEET_CELLS:
        raise limits.TooLarge(
            f"The sheet reaches to cell {last.decode()}{height}, past the limit of {limits.SHEET_CELLS:,} cells. "
            "Delete what lies far from the table, or save it as CSV."
        )


def _old_book(file: File) -> Any:
    import xlrd

    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "ignore_workbook_corruption": True}
    return xlrd.open_workbook(file_contents=file.content, logfile=io.StringIO(), **options)


def _old_sheet(file: File, title: str) -> Sheet:
    import xlrd

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, sheet.book.datemode)
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    sheet = _old_book(file).sheet_by_name(title)
    rows = ([value(cell) for cell in row] for row in sheet.get_rows())
    return rows, [(top, below - 1, left) for top, below, left, _ in sheet.merged_cells]
