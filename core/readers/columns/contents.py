"""What a column's values look like: measurements, categories, classes or ids."""

import re

import numpy as np
import pandas as pd

from .. import limits
from ..cells import MISSING, Column, Kind, matches

SET = r".*\|.*|[\[{].*,.*[\]}]"
_MOST_CATEGORIES = 50
_MOST_CODES = 20  # more whole numbers than these are a measurement, unless they count up from 0 or 1
_MANY_WORDS = 0.05  # fewer words than this share of a column of numbers are slips
_SHORTEST_COUNTER, _SHORTEST_IDS = 5, 20


def is_gap(text: str) -> bool:
    """Among categories, “none” and “-” are values."""
    return re.fullmatch(MISSING, text) is not None and text.casefold() not in ("none", "-")


def count_values(column: Column) -> int:
    if column.numbers is not None:
        return pd.Series(column.numbers).nunique()
    texts = column.cells.unique()
    return len(texts) - sum(map(is_gap, texts.filter(matches(texts, MISSING)).to_pylist()))


def mostly_differs(column: Column) -> bool:
    return 2 * count_values(column) > column.size


def never_repeats(column: Column) -> bool:
    return count_values(column) == column.size


def has_fractions(column: Column) -> bool:
    if (values := column.numbers) is not None:
        return any((np.floor(part) < part).any() for part in (values[:100], values))
    return bool(column.counts[Kind.POINT :].any() and matches(column.cells, r"[^eE]*[.,]\d*[1-9]\d*%?").any())


def is_measure(column: Column) -> bool:
    """Whether it holds measurements, and not the numbers of classes."""
    return column.is_numeric and has_fractions(column) and count_values(column) > min(10, column.size / 2)


def holds_sets(column: Column) -> bool:
    return not column.is_numeric and bool(matches(column.cells.unique(), SET).any())


def holds_numbers(column: Column) -> bool:
    """A stray word among them is refused later. Tickets such as “L/108”, or doors such as “5more”, are text."""
    if not column.is_numeric or column.words < max(3, _MANY_WORDS * column.size):
        return column.is_numeric
    if count_values(column) <= _MOST_CODES and not has_fractions(column):
        return not holds_categories(column)
    return count_values(column.take(column.kinds == Kind.WORD)) < 3


def holds_categories(column: Column) -> bool:
    """Whether it has few values, for its length, and they tell some rows from others."""
    filled = column.filled.sum()
    values = count_values(column)
    return values < filled and values <= min(_MOST_CATEGORIES, 2 * filled**0.5) and len(column.distinct.texts) > 1


def has_few_values(column: Column) -> bool:
    return count_values(column) <= min(limits.CLASSES, max(5, column.size / 2)) or holds_sets(column)


def could_be_classes(column: Column) -> bool:
    if not column.is_numeric or column.words:
        return count_values(column) > 1 and has_few_values(column)
    if column.numbers is None or has_fractions(column):
        return False
    values = count_values(column)
    counts_up = np.nanmin(column.numbers) in (0, 1) and np.nanmax(column.numbers) <= values
    return 1 < values <= min(limits.CLASSES if counts_up else _MOST_CODES, column.size / 2)


def first_sums(columns: list[Column]) -> np.ndarray:
    """The sums of the first rows, roughly read."""
    texts = (column.take(slice(200)).cells.to_pandas().str.replace(",", ".").str.rstrip("% ") for column in columns)
    return np.nansum([pd.to_numeric(text, errors="coerce") for text in texts], axis=0)


def are_distinct_and_whole(values: np.ndarray) -> bool:
    parts = (values[:100], values)  # the first few settle nearly every column
    return len(values) >= _SHORTEST_COUNTER and all((np.floor(v) == v).all() and pd.Index(v).is_unique for v in parts)


def numbers_the_rows(column: Column, is_first: bool) -> bool:
    """Whether its whole numbers lie too close together, or rise too steadily, never to repeat by chance."""
    if (values := column.numbers) is None or not are_distinct_and_whole(values):
        return False
    if len(values) < _SHORTEST_IDS:
        return is_first and np.ptp(values) == len(values) - 1
    return is_dense(column) or bool(is_first and (np.diff(values) > 0).all())


def is_dense(column: Column) -> bool:
    """Whether its numbers fill more than half of their range."""
    return column.numbers is not None and bool(np.ptp(column.numbers) < 2 * len(column.numbers))
