"""Labels that are spread over one column of zeros and ones for each class."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ...errors import InputError
from ..cells import MISSING, Column, Kind, Table, matches
from . import column_names

_ONE, _ZERO = r"(?i)1([.,]0*)?|true", r"(?i)0([.,]0*)?|false"
_PREFIXED = re.compile(r"([^\W\d_]+)(?:[\s_.=:]+|(?=\d))(.+)")


def _is_indicator(column: Column) -> bool:
    if not column.header or column_names.names_class(column.header) or column_names.names_truth(column.header):
        return False
    if column.numbers is not None:
        return bool(np.isin(np.nan_to_num(column.numbers), (0, 1)).all())
    return bool(matches(column.cells.unique(), f"{_ONE}|{_ZERO}|{MISSING}").all())


def are_indicators(columns: Sequence[Column]) -> bool:
    return len(columns) > 1 and all(map(_is_indicator, columns))


def _prefix(column: Column) -> str:
    found = _PREFIXED.fullmatch(column.name)
    return found[1] if found else ""


def _ones(columns: Sequence[Column]) -> np.ndarray:
    return np.column_stack([matches(c.cells, _ONE) if c.numbers is None else c.numbers == 1 for c in columns])


def named(columns: Sequence[Column]) -> list[Column]:
    """Those called class_a, class_b or the like."""
    found = [column for column in columns if column_names.names_class(_prefix(column))]
    return found if are_indicators(found) else []


def hinted(columns: Sequence[Column]) -> list[Column]:
    """Those called species_a, species_b or the like, if each row has one 1 in them."""
    return _if_one_hot([column for column in columns if column_names.hints_class(_prefix(column))])


def at_the_end(columns: Sequence[Column], candidates: Sequence[Column]) -> list[Column]:
    """The last columns, if each row has one 1 in them, and no other is a candidate for the class."""
    start = next((k for k, column in enumerate(columns) if column in candidates), 0)
    return _if_one_hot(list(columns[start:])) if start else []


def _if_one_hot(columns: list[Column]) -> list[Column]:
    return columns if are_indicators(columns) and (_ones(columns).sum(axis=1) == 1).all() else []


def joined(table: Table, columns: Sequence[Column]) -> Column:
    """The class column that they spell. Several ones in a row are a set, and gaps without a 1 are an empty label."""
    share_a_prefix = len({_prefix(column) for column in columns}) == 1
    names = np.array([_PREFIXED.sub(r"\2", column.name) if share_a_prefix else column.name for column in columns])
    ones = _ones(columns)
    has_gap = np.any([column.kinds == Kind.MISSING for column in columns], axis=0)
    if (unmarked := ~ones.any(axis=1) & ~has_gap).any():
        raise InputError(
            f"On {table.place(int(unmarked.argmax()))} no class column holds a 1. "
            "Give every class a column, and mark a label that is not known with a 1 in each."
        )
    return Column("class", "class", pa.array(["|".join(names[row]) for row in ones], pa.string()))
