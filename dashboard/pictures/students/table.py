"""The table of students as an address holds it."""

import json
import math
from dataclasses import dataclass

import pandas as pd

from core import InputError
from core.paper_values import STUDENTS
from core.rich_labels import COLUMNS, MASSES, as_table
from dashboard.settings.addresses import Settings
from dashboard.settings.fields import Number, Numbers, Several

MOST_ROWS = 60
ROW = Number(1, MOST_ROWS, None)
_MASS = Number(0, 1, 0, 0.01)
# Labels that take the place of the table's: a row's number and its three masses. A drag reports these and not a
# whole table, so that it cannot undo a cell typed just before.
LABELS = Several(Numbers((ROW, _MASS, _MASS, _MASS)), MOST_ROWS)


def plain(value: object) -> object:
    return None if pd.isna(value) else int(value) if isinstance(value, float) and value.is_integer() else value


def as_json(table: pd.DataFrame) -> str:
    rows = [list(map(plain, row)) for row in table.to_numpy().tolist()]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Rows:
    """The table as a setting: JSON, with one list a student."""

    default: str = as_json(as_table(STUDENTS))

    def parse(self, text: str) -> str:
        try:
            rows = json.loads(text[:20_000], parse_int=float)
            json.dumps(rows, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
            sound = isinstance(rows, list) and len(rows) <= MOST_ROWS and all(map(_is_row, rows))
        except (ValueError, RecursionError):
            sound = False
        if not sound:
            raise InputError(f"a table of at most {MOST_ROWS} students")
        return text


def _is_row(row: object) -> bool:
    return (
        isinstance(row, list)
        and len(row) == len(COLUMNS)
        and isinstance(row[0], str | None)
        and all(isinstance(cell, str | None) or (isinstance(cell, float) and math.isfinite(cell)) for cell in row[1:])
    )


def read_students(settings: Settings) -> pd.DataFrame:
    """The setting ``table``, with the setting ``labels`` written into it."""
    table = as_table(json.loads(settings.get("table", Rows()), parse_int=float))
    for row, *masses in settings.get("labels", LABELS):
        if row <= len(table):
            table.loc[row - 1, MASSES] = masses
        else:
            settings.problems.append(f"“labels” should name rows of the table, which has no row {row}")
    return table
