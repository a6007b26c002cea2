"""Numbers as text."""

import numpy as np


def number(value: float, digits: int = 3) -> str:
    """``digits`` decimals, or as many significant digits where the value is small or huge."""
    if np.isnan(value):
        return "–"
    if value != 0 and not 1e-4 <= float(f"{abs(value):.{digits}g}") < 1e9:
        return f"{value:.{max(digits - 1, 2)}e}"
    decimals, significant = f"{value:.{digits}f}", f"{value:.{digits}g}"
    return max(decimals, significant, key=len) if abs(value) < 0.1 else decimals
