"""How large an input may be."""

from ..errors import InputError

BYTES = 100 * 2**20
ROWS = 100_000
ANSWERS = 1_000_000
COLUMNS = 5_000
CLASSES = 100
LINES = 2**21  # empty ones included: a spreadsheet may export its million empty rows
LINE_LENGTH = 4_000_000
SHEET_CELLS = 6_000_000  # from A1 to the last row and column that hold a value
LARGEST_NUMBER = 1e100  # distances square it, and variances add up the squares
PICTURES = 20_000  # files in one zip
PIXELS = 52_000_000  # of one picture
PICTURES_MB = 300  # unpacked
THUMBNAILS_MB = 30
PICTURES_SECONDS = 60


class TooLarge(InputError):
    """An input is past a limit."""


def require_bytes(size: int, what: str = "The file") -> None:
    if size > BYTES:
        raise TooLarge(f"{what} is larger than the limit of {BYTES // 2**20} MB.")


def require_shape(rows: int = 0, columns: int = 0, of_answers: bool = True) -> None:
    """While a file is unpacked, its table may still turn out to hold answers."""
    if rows > (ANSWERS if of_answers else ROWS):
        raise TooLarge(f"The table has more than the limit of {ROWS:,} rows, or of {ANSWERS:,} answers.")
    if columns > COLUMNS:
        raise TooLarge(f"The table has more than the limit of {COLUMNS:,} columns.")


def require_classes(count: int, where: str) -> None:
    if count > CLASSES:
        raise TooLarge(f"There are more than the limit of {CLASSES} classes in {where}.")
