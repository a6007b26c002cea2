"""Lining up by name whatever has names: a Series, a DataFrame or a dict."""

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from .checks import BY_POSITION, as_numbers, is_shuffled
from .frames import Frame, as_frame, set_name


def _names_of(values: Any) -> pd.Index | None:
    """The names along the last axis, if there are any."""
    if isinstance(values, pd.Series | pd.DataFrame):
        names = values.axes[-1]
        return names.get_level_values(0) if names.nlevels == 1 else names.to_flat_index()
    if isinstance(values, Mapping):
        return pd.Index(list(values), dtype=object, tupleize_cols=False)
    return None


def split_names(values: Any, what: str) -> tuple[pd.Index | None, np.ndarray]:
    """The names along the last axis, if any, and the numbers. In a list of named rows, a missing name means 0."""
    if isinstance(values, list | tuple) and values and all(isinstance(row, pd.Series | Mapping) for row in values):
        rows = [dict(row.items()) for row in values]
        if any(len(row) < len(given) for row, given in zip(rows, values, strict=True)):
            raise InputError(f"{what} repeat a name within a row.")
        found = dict.fromkeys(name for row in rows for name in row)
        names = _names_of(values[0] if len(values[0]) == len(found) else found)
        return names, as_numbers([[row.get(name, 0) for name in found] for row in rows], what)
    if isinstance(values, Mapping):
        if any(isinstance(column, pd.Series) for column in values.values()):
            raise InputError(f"{what} are a dict of Series. Make a DataFrame of it, which lines up their rows.")
        return _names_of(values), as_numbers(list(values.values()), what).T
    return _names_of(values), as_numbers(values, what)


def _counts_up(names: pd.Index) -> bool:
    return pd.api.types.is_integer_dtype(names) and names.equals(pd.RangeIndex(len(names)))


def _is_default(names: pd.Index) -> bool:
    """Whether these are the 0, 1, 2, … that pandas gives to what has no names."""
    return isinstance(names, pd.RangeIndex) and names.name is None and _counts_up(names)


def _placed(numbers: np.ndarray, names: pd.Index, places: list[Any], width: int, what: str) -> np.ndarray:
    if len(set(places)) < len(places):
        raise InputError(f"{what} name the same thing twice, among {list(names)}.")
    if _is_default(names) and places != list(names):
        raise InputError(
            f"{what} are numbered 0, 1, …, which may be their positions or their classes, and the two orders "
            f"differ. Give a dict to match them by name. {BY_POSITION}"
        )
    result = np.zeros((*numbers.shape[:-1], width))
    result[..., places] = numbers
    return result


def require_ordered(items: Any, what: str) -> None:
    if isinstance(items, set | frozenset) and len(items) > 1:
        raise InputError(f"{what} came as a Python set, which has no order to match the numbers with. Give a list.")


def _are_positions(names: pd.Index, frame: Frame) -> bool:
    """Whether the names are 0, 1, 2, … and do not stand for classes of the frame."""
    known = [name in frame for name in names]
    return not all(known) if _is_default(names) else _counts_up(names) and not any(known)


def by_class(names: pd.Index | None, counts: np.ndarray, frame: Iterable[Hashable] | None) -> tuple[Frame, np.ndarray]:
    """The frame, and the counts in its order. A class that is not named counts 0."""
    if frame is None:
        return as_frame(range(counts.shape[-1]) if names is None else names), counts
    classes = as_frame(frame)
    place = {label: k for k, label in enumerate(classes)}
    if names is None or _are_positions(names, classes):
        require_ordered(frame, "The frame")
        return classes, counts
    known = np.array([name in place for name in names], dtype=bool)
    lost = ~known & (np.atleast_2d(counts).any(axis=0) | ~known.any())
    if lost.any():
        raise InputError(f"Counts name {list(names[lost])}, but the frame is {list(classes)}. {BY_POSITION}")
    places = [place[name] for name in names[known]]
    return classes, _placed(counts[..., known], names[known], places, len(classes), "Counts")


def by_set(names: pd.Index, masses: np.ndarray, frame: Frame, members: np.ndarray) -> np.ndarray:
    """Masses in the order of ``members``. Names that stand for no set, such as "m1", leave the order as it is."""
    place: dict[Hashable, int] = {}
    for k, inside in enumerate(members):
        classes = [frame[position] for position in np.flatnonzero(inside)]
        joined = "|".join(map(str, classes))
        place.update(dict.fromkeys([frozenset(classes), set_name(frame, inside), joined, f"m({joined})"], k))
    keys = [_as_key(name, frame) for name in names]
    places = [place.get(key) for key in keys]
    if None not in places:
        return _placed(masses, names, places, len(members), "Masses")
    if _counts_up(names):
        return masses
    misplaced = any(found not in (None, k) for k, found in enumerate(places))
    unlisted = any(isinstance(key, Set) and key <= set(frame) and key not in place for key in keys)
    if misplaced or unlisted or is_shuffled(names):
        raise InputError(
            f"Masses are named {list(names)}, which do not all match the focal sets. "
            f"Name each by a tuple of its classes. {BY_POSITION}"
        )
    return masses


def _as_key(name: Hashable, frame: Frame) -> Hashable:
    if name in set(frame):
        return frozenset([name])
    return frozenset(name) if isinstance(name, tuple) else name


def in_row_order(labels: Any, table: Any, what: str = "labels") -> Any:
    """``labels`` in the order of the rows of ``table``, if both have the same index in different orders."""
    if not isinstance(labels, pd.DataFrame | pd.Series) or not isinstance(table, pd.DataFrame | pd.Series):
        return labels
    own, wanted = labels.index, table.index
    if len(own) != len(wanted) or own.equals(wanted):
        return labels
    if set(own) != set(wanted):
        # Row numbers may overlap by chance. Names do so in a fold that was cut from two orders.
        if own.inferred_type == "string" and own.isin(wanted).any():
            raise InputError(
                f"The index of the {what} names only some of the rows. "
                f"To match them by index, pass {what}.loc[X.index], before any split. {BY_POSITION}"
            )
        return labels
    # After reset_index on one of the two, the positions are right and the index is wrong.
    if _counts_up(own) or _counts_up(wanted) or not own.is_unique:
        raise InputError(
            f"The {what} have the index of the rows in another order, so they could be matched by index or by "
            f"position. To match them by index, pass {what}.loc[X.index]. {BY_POSITION}"
        )
    return labels.reindex(wanted)
