"""Labels that are spread over one column of zeros and ones for each class."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ...errors import InputError
from ..cells import MISSING, Column, Table, matches
from ..phrases import names
from .roles import CLASS, LIKELY_CLASS, TRUTH, suggests

_ONE, _ZERO = r"(?i)1([.,]0*)?|true", r"(?i)0([.,]0*)?|false"
_PREFIXED = re.compile(r"([^\W\d_]+)(?:[\s_.=:]+|(?=\d))(.+)")


def _is_indicator(column: Column) -> bool:
    if not column.header or column.is_named(CLASS, TRUTH):
        return False
    if column.numbers is not None:
        return bool(np.isin(np.nan_to_num(column.numbers), (0, 1)).all())
    return bool(matches(column.cells.unique(), f"{_ONE}|{_ZERO}|{MISSING}").all())


def _are_indicators(columns: Sequence[Column]) -> bool:
    return len(columns) > 1 and all(map(_is_indicator, columns))


def _prefix(column: Column) -> str:
    found = _PREFIXED.fullmatch(column.name)
    return found[1] if found else ""


def _ones(columns: Sequence[Column]) -> np.ndarray:
    return np.column_stack([matches(c.cells, _ONE) if c.numbers is None else c.numbers == 1 for c in columns])


def named(columns: Sequence[Column]) -> list[Column]:
    """Those called class_a, class_b or the like."""
    found = [column for column in columns if suggests(_prefix(column), CLASS)]
    return found if _are_indicators(found) else []


def unnamed(columns: Sequence[Column], candidates: Sequence[Column]) -> list[Column]:
    """Columns with one 1 in each row: species_a, species_b and the like, or else all from the first candidate on."""
    hinted = [column for column in columns if suggests(_prefix(column), LIKELY_CLASS)]
    start = next((k for k, column in enumerate(columns) if column in candidates), 0)
    groups = [hinted, list(columns[start:]) if start else []]
    return next((group for group in groups if _are_indicators(group) and (_ones(group).sum(axis=1) == 1).all()), [])


def join(table: Table) -> None:
    """Put one class column in their place. Several ones in a row are a set, and gaps without a 1 are an empty label."""
    if not _are_indicators(columns := table.having(CLASS)):
        return
    share_a_prefix = len({_prefix(column) for column in columns}) == 1
    classes = np.array([_PREFIXED.sub(r"\2", column.name) if share_a_prefix else column.name for column in columns])
    ones = _ones(columns)
    if (unmarked := ~ones.any(axis=1) & ~np.any([column.gaps for column in columns], axis=0)).any():
        raise InputError(
            f"On {table.place(unmarked.argmax())} no class column holds a 1. "
            "Give every class a column, and mark a label that is not known with a 1 in each."
        )
    joined = Column(pa.array(["|".join(classes[row]) for row in ones], pa.string()), "class", "class")
    table.columns = [*(column for column in table.columns if column not in columns), joined]
    table.give([joined], CLASS)
    table.notes.append(f"The columns {names(c.name for c in columns)} are read as one class each, marked by a 1.")
