"""Checks on numbers, made once, where they enter the library."""

from numbers import Integral
from typing import Any

import numpy as np

from ..errors import InputError


def as_numbers(values: Any, name: str) -> np.ndarray:
    """``values`` as an array of finite floats."""
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be numbers, in rows of equal length ({error}).") from None
    if not np.isfinite(numbers).all():
        cause = "NaN" if np.isnan(numbers).any() else "an infinite value"
        row = f" in row {np.argwhere(~np.isfinite(numbers))[0][0]}" if numbers.ndim == 2 else ""
        raise InputError(f"{name} must be finite, but found {cause}{row}.")
    return numbers


def as_shares(values: Any, name: str) -> np.ndarray:
    """One number in [0, 1], or a list of them."""
    shares = as_numbers(values, name)
    if shares.ndim > 1:
        raise InputError(f"{name} must be one number or one a row, but its shape is {shares.shape}.")
    outside = (shares < 0) | (shares > 1)
    if outside.any():
        raise InputError(f"{name} must lie in [0, 1], but found {float(shares[outside].flat[0])}.")
    return shares


def as_count(value: Any, name: str, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def one_of(value: Any, options: Any, name: str) -> None:
    if not isinstance(value, str) or value not in options:
        raise InputError(f"Unknown {name} {value!r}: choose among {', '.join(options)}.")


def common_length(*lengths: int | None) -> int | None:
    """The length shared by batches. ``None`` stands for a single value, which fits any batch."""
    found = sorted({length for length in lengths if length is not None})
    if len(found) > 1:
        raise InputError(f"Mismatched lengths: batches of {found[0]} and of {found[1]} rows.")
    return found[0] if found else None
