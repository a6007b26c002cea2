"""Tables as text files in which users' text stays text."""

from typing import Any

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(table: pd.DataFrame) -> bytes:
    """CSV that a spreadsheet opens as UTF-8, and in which no cell starts a formula."""
    safe = table.apply(lambda column: column if column.dtype.kind in "fiub" else column.map(_defused))
    return safe.rename(columns=_defused).to_csv(index=False, lineterminator="\n").encode("utf-8-sig")


def _defused(cell: Any) -> Any:
    if not isinstance(cell, str) or not cell.lstrip("'").startswith(FORMULA_STARTS):
        return cell
    return cell if cell[1:].replace(".", "", 1).isdigit() and cell[0] == "-" else f"'{cell}"
