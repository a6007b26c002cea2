"""Labels from a class column, from mass columns or from vote counts."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ...belief.frames import Frame, as_frame, as_members
from ...belief.idm import idm
from ...belief.mass import SUM_TOLERANCE, Mass, categorical, regroup
from ...errors import InputError
from ..cells import MISSING, Column, Kind, Table, matches
from ..phrases import names, quoted
from .classes import EVERYTHING, Classes, misspellings, split, split_all
from .numbers import Numbers, refusal

_ROUNDING = 0.005  # of a mass written with two decimals
_MOST_ROUNDING = 0.05
_WHOLE_FRAME = re.compile(r"θ|theta|all|any|frame|ignorance", re.IGNORECASE)
_SPREADSHEET_ERROR = r"#N/A|#[A-Z][A-Z/0]+[!?]|Err:\d{3}"

Assigned = Sequence[tuple[Column, str]]  # columns, each with the class or the set that it speaks of


def require_no_errors(table: Table, column: Column) -> None:
    texts, choice = column.distinct
    if (broken := matches(pa.array(texts, pa.string()), _SPREADSHEET_ERROR)).any():
        raise refusal(table, column, broken[choice], "is a spreadsheet's error, not a class. Correct it, or write “?”")


def from_sets(table: Table, column: Column, truth: Column | None, classes: Classes, notes: list[str]) -> Mass:
    """Each row is certain of one class, or of a set of them."""
    return categorical(*named_sets(table, column, truth, classes, notes))


def named_sets(
    table: Table, column: Column, truth: Column | None, classes: Classes, notes: list[str]
) -> tuple[Frame, np.ndarray, np.ndarray]:
    """The frame, the members of each distinct set, and which of these each row names."""
    for source in filter(None, [column, truth]):
        require_no_errors(table, source)
    texts, choice = column.distinct
    sets = [parts and [classes.add(part) for part in parts] for parts in split_all(texts)]
    if [] in sets:
        raise refusal(table, column, choice == sets.index([]), "names no class")
    named = classes.in_order_met()
    rows = Counter[str]()
    for parts, count in zip(sets, np.bincount(choice).tolist(), strict=True):
        rows.update(dict.fromkeys(parts or [], count))
    notes += misspellings(rows)
    if lists := [text for text, parts in zip(texts, sets, strict=True) if text[:1] in "[(" and len(parts or []) > 1]:
        notes.append(f"A list such as {quoted(lists[0])} is read as a set of classes.")
    for parts in split_all(without_gaps(truth, classes).distinct.texts if truth else []):
        for part in parts or []:
            classes.add(part)
    if not classes.in_order_met():
        raise InputError(f"The class column {quoted(column.name)} names no class: every label is empty or “?”.")
    if added := classes.in_order_met()[len(named) :]:
        notes.append(f"These true classes occur in no label: {names(added)}.")
    ignorant = np.array([parts is None for parts in sets])[choice]
    if ignorant.any():
        notes.append(f"An empty label or “?” is read as total ignorance in {table.places(ignorant)}.")
    frame = as_frame(classes.sorted())
    return frame, np.array([as_members(frame, parts or frame) for parts in sets]), choice


def from_masses(numbers: Numbers, assigned: Assigned, classes: Classes) -> Mass:
    texts = [text for _, text in assigned]
    if not any(text.casefold() in EVERYTHING for text in texts):
        texts = ["*" if text.casefold() == "omega" else text for text in texts]
    sets = split_all([text or "∅" for text in texts])
    if (whole := _whole_frame(sets)) is not None:
        sets[whole] = None
        numbers.notes.append(
            f"Column {quoted(assigned[whole][0].name)} is read as the mass on all classes together. "
            f"If {quoted(texts[whole])} is a class, add an empty column “m(*)”."
        )
    sets = [parts and [classes.add(part) for part in parts] for parts in sets]
    _require_distinct(assigned, [None if parts is None else frozenset(parts) for parts in sets])
    if not classes.in_order_met():
        raise InputError("The mass columns name no class. Add a column such as “m(a)” for each class.")
    frame = as_frame(classes.in_order_met())
    members = np.array([as_members(frame, frame if parts is None else parts) for parts in sets])
    values = mass_values(numbers, [column for column, _ in assigned], members)
    return regroup(frame, members, values, len(values))  # m(*) and m(a|b) may be the same set


def _whole_frame(sets: list[list[str] | None]) -> int | None:
    """Which mass column, if none is ``m(*)``, has another word for it. The word must not occur as a class."""
    named = [name for parts in sets for name in parts or []]
    words = [name for name in named if _WHOLE_FRAME.fullmatch(name)]
    if None in sets or len(words) != 1 or words not in sets or len(set(named)) < 3:
        return None
    return sets.index(words)


def mass_values(numbers: Numbers, columns: Sequence[Column], members: np.ndarray) -> np.ndarray:
    """Rows that sum to 1. An empty cell is no mass, and rounding is repaired with a note."""
    table, values = numbers.table, _amounts(numbers, columns, "mass")
    slack = np.clip(_ROUNDING * (values > 0).sum(axis=1), 2 * _ROUNDING, _MOST_ROUNDING) + 1e-9
    sums = values.sum(axis=1)
    scale = 100 if np.median(np.abs(sums / 100 - 1)) <= _MOST_ROUNDING else 1
    if scale == 100:
        numbers.notes.append("The masses sum to 100, so they are read as percentages.")
    miss = np.abs(sums / scale - 1)
    if (miss > slack).any():
        row = int(np.argmax(miss > slack))
        hint = " For a label that is not known, put all the mass in “m(*)”." * (not sums[row])
        raise InputError(f"On {table.place(row)} the masses sum to {sums[row]:.6g}, not {scale}.{hint}")
    if (empty := values @ members.any(axis=1) == 0).any():
        raise InputError(f"On {table.place(int(empty.argmax()))} all the mass is on the empty set, which is no label.")
    if (miss > SUM_TOLERANCE).any():
        numbers.notes.append(f"Rescaled masses that miss 1 by rounding in {table.places(miss > SUM_TOLERANCE)}.")
    return values / np.where(miss > 1e-12, sums, scale)[:, None]


def from_votes(numbers: Numbers, assigned: Assigned, classes: Classes, s: float) -> Mass:
    frame = []
    for column, text in assigned:
        parts = split(text)
        if parts is None or len(parts) != 1:
            raise InputError(f"Votes count for one class each, but column {quoted(column.name)} does not name one.")
        frame.append(classes.add(parts[0]))
    _require_distinct(assigned, frame)
    columns = [column for column, _ in assigned]
    counts = _amounts(numbers, columns, "vote count")
    if s == 0 and not counts.any(axis=1).all():
        place = numbers.table.place(int(counts.any(axis=1).argmin()))
        raise InputError(f"On {place} there are no votes, and with s = 0 the IDM is then 0/0. Raise s.")
    labels = idm(counts, s, frame)
    if (gaps := np.any([column.kinds == Kind.MISSING for column in columns], axis=0)).any():
        numbers.notes.append(f"A missing vote count is read as 0 in {numbers.table.places(gaps)}.")
    numbers.notes.append(f"Votes are turned into masses by the imprecise Dirichlet model, with s = {s:g}.")
    return labels


def _amounts(numbers: Numbers, columns: Sequence[Column], what: str) -> np.ndarray:
    values = np.nan_to_num(np.column_stack([numbers.read(column) for column in columns]))
    negative = values < -1e-12
    if negative.any():
        k = np.argwhere(negative)[0][1]
        numbers.refuse(columns[k], negative[:, k], f"is a negative {what}")
    return np.maximum(values, 0)


def _require_distinct(assigned: Assigned, subjects: Sequence[object]) -> None:
    seen: dict[object, Column] = {}
    for (column, _), subject in zip(assigned, subjects, strict=True):
        if seen.setdefault(subject, column) is not column:
            raise InputError(f"The columns {names([seen[subject].name, column.name])} speak of the same classes.")


def without_gaps(column: Column, classes: Classes) -> Column:
    """The column with “NA” and the like emptied, unless they are classes."""
    texts, choice = column.distinct
    kept = ["" if re.fullmatch(MISSING, text) and text not in classes else text for text in texts]
    return column if kept == texts else column.with_cells(pa.array(kept).take(choice))


def true_classes(table: Table, column: Column, classes: Classes) -> np.ndarray:
    """Each row's true class, or None where the cell does not name exactly one."""
    texts, choice = without_gaps(column, classes).distinct
    sets = classes.named_in(texts)
    if (strange := np.array([any(part not in classes for part in parts) for parts in sets])[choice]).any():
        raise refusal(table, column, strange, f"is not among the labels' classes, {names(classes.in_order_met())}")
    return np.array([classes.add(parts[0]) if len(parts) == 1 else None for parts in sets], dtype=object)[choice]
