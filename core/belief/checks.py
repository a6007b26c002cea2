"""Checks on numbers, made once, where they enter the library."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import InputError

BY_POSITION = "To match them by position, pass their .to_numpy()."
_MOST_SPARSE_CELLS = 25_000_000


def as_numbers(values: Any, name: str) -> np.ndarray:
    """``values`` as an array of finite floats."""
    if sparse.issparse(values):
        if np.prod(values.shape, dtype=float) > _MOST_SPARSE_CELLS:
            raise InputError(
                f"{name} came as a sparse matrix of shape {values.shape}, past the limit of {_MOST_SPARSE_CELLS:,} "
                "cells for making one dense. If it fits in memory, pass its .toarray()."
            )
        values = values.toarray()
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        raise InputError(f"{name} must be complete, but some values are masked.")
    dtypes = values.dtypes if isinstance(values, pd.DataFrame) else [getattr(values, "dtype", None)]
    for dtype in dtypes:
        if getattr(dtype, "kind", None) in ("c", "m", "M"):
            raise InputError(f"{name} must be real numbers, not {dtype}. Convert dates and durations to a unit first.")
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be numbers, in rows of equal length ({error}).") from None
    if not np.isfinite(numbers).all():
        cause = "NaN" if np.isnan(numbers).any() else "an infinite value"
        row = f" in row {np.argwhere(~np.isfinite(numbers))[0][0]}" if numbers.ndim == 2 else ""
        raise InputError(f"{name} must be finite, but found {cause}{row}.")
    return numbers


def is_shuffled(index: pd.Index) -> bool:
    """Whether an index holds the numbers 0 to N − 1 in another order."""
    if not pd.api.types.is_integer_dtype(index) or index.is_monotonic_increasing:
        return False
    return set(index) == set(range(len(index)))


def as_shares(values: Any, name: str) -> np.ndarray:
    """One number in [0, 1], or a list of them."""
    if isinstance(values, pd.Series) and is_shuffled(values.index):
        raise InputError(
            f"{name} is a Series with row numbers out of order, so its values could be matched by index or by "
            f"position. To match them by index, pass its .sort_index(). {BY_POSITION}"
        )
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


def as_generator(random_state: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise InputError(
            f"random_state must be a whole number of at least 0, a NumPy Generator or None, not {random_state!r}."
        ) from None


def one_of(value: Any, options: Any, name: str) -> None:
    if not isinstance(value, str) or value not in options:
        raise InputError(f"Unknown {name} {value!r}: choose among {', '.join(options)}.")


def common_length(*lengths: int | None) -> int | None:
    """The length shared by batches. ``None`` stands for a single value, which fits any batch."""
    found = sorted({length for length in lengths if length is not None})
    if len(found) > 1:
        raise InputError(f"Mismatched lengths: batches of {found[0]} and of {found[1]} rows.")
    return found[0] if found else None
