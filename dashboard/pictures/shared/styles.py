"""The pictures' stylesheets, which every host puts on its page."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1]


@cache
def stylesheet() -> str:
    """The shared rules, then each picture's own."""
    sheets = sorted(FOLDER.rglob("*.css"), key=lambda sheet: (not sheet.is_relative_to(FOLDER / "shared"), sheet))
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
