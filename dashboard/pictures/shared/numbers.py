"""Numbers as the pages write them, and as people type them.

``measured`` and ``read_number`` have twins in numbers.js: tests/js/number-cases.json holds both languages to one table.
"""

import math
import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal, localcontext

from core import InputError

ROUNDING = 1e-12  # what arithmetic leaves of a zero

_DECIMAL = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}", re.ASCII)
_RUNS_TOGETHER = re.compile(r"\d[¼-¾⅐-⅞]|[¹²³⁰-⁹]")  # 1½ would be read as 11/2, and 10² as 102


def measured(value: float, digits: int = 3) -> str:
    """``digits`` decimals, or as many significant digits where the value is small or huge."""
    if math.isnan(value):
        return "–"
    exact = Decimal(float(value))
    with localcontext(rounding=ROUND_HALF_UP):  # as a browser rounds
        rounded = float(f"{exact:.{digits}g}")
        if value != 0 and not 1e-4 <= abs(rounded) < 1e9:
            return f"{exact:.{max(digits - 1, 2)}e}"
        decimals = f"{exact:.{digits}f}"
    return max(decimals, f"{rounded:g}", key=len) if abs(value) < 0.1 else decimals


def worded(value: float | str) -> str:
    """A fact in a sentence: three decimals, and more where those would hide a small number or round it to 1."""
    if isinstance(value, str):
        return value
    if abs(value) < ROUNDING:
        return "0"
    if abs(value) < 0.005:
        return f"{value:.3g}"
    if 0.999 < value < 1 - ROUNDING:
        return f"{1 - float(f'{1 - value:.1g}'):.13g}"
    return f"{round(value, 3):g}"


def read_number(text: str) -> float:
    """A decimal with a point or a comma, a fraction, or a percentage."""
    typed = text.strip()
    if not typed:
        raise InputError("Type a number first.")
    plain = unicodedata.normalize("NFKC", typed).replace("−", "-").replace("⁄", "/")
    parts = [part.strip() for part in plain.removesuffix("%").split("/")]
    if any(_MAYBE_THOUSANDS.fullmatch(part) for part in parts):
        raise InputError(f"“{typed}” can be read in two ways. Use a point for decimals, and no comma for thousands.")
    value = math.nan
    if len(parts) <= 2 and all(_DECIMAL.fullmatch(part) for part in parts) and not _RUNS_TOGETHER.search(typed):
        above, below, *_ = [float(part.replace(",", ".")) for part in [*parts, "1"]]
        value = above / (below or math.nan) / (100 if plain.endswith("%") else 1)
    if not math.isfinite(value):
        raise InputError(f"“{typed}” is not a number. Type one such as 0.25, 1/4 or 25%.")
    return value + 0.0  # turns -0 into 0


def is_close(typed: float, value: float, tolerance: float) -> bool:
    return abs(typed - value) <= tolerance + ROUNDING
