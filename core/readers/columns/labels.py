"""Labels from a class column, from mass columns or from vote counts."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...belief.frames import Frame, as_frame, as_members
from ...belief.idm import idm
from ...belief.mass import SUM_TOLERANCE, Mass, regroup
from ...data.export import restored
from ...errors import InputError
from ..cells import MISSING, Column, Table
from ..phrases import names, quoted
from .classes import EVERYTHING, Classes, misspellings, names_in, split, split_all
from .numbers import read_numbers
from .roles import MASS, VOTES

_ROUNDING = 0.005  # of a mass written with two decimals
_MOST_ROUNDING = 0.05
_WHOLE_FRAME = re.compile(r"θ|theta|all|any|frame|ignorance", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z][A-Z/0]+[!?]|Err:\d{3}")


def _require_no_errors(table: Table, column: Column) -> None:
    broken = column.where(_SPREADSHEET_ERROR.fullmatch)
    table.refuse(column, broken, "is a spreadsheet's error, not a class. Correct it, or write “?”")


def named_sets(
    table: Table, column: Column, truths: Sequence[Column], classes: Classes
) -> tuple[Frame, np.ndarray, np.ndarray]:
    """The frame, the members of each distinct set, and which of these each row names. True classes join the frame."""
    _require_no_errors(table, column)
    texts, choice = column.distinct
    sets = [parts and [classes.add(part) for part in parts] for parts in split_all(texts)]
    table.refuse(column, np.array([parts == [] for parts in sets])[choice], "names no class")
    named = classes.in_order_met()
    rows = Counter[str]()
    for parts, count in zip(sets, np.bincount(choice).tolist(), strict=True):
        rows.update(dict.fromkeys(parts or [], count))
    table.notes += misspellings(rows)
    if lists := [text for text, parts in zip(texts, sets, strict=True) if text[:1] in "[(" and len(parts or []) > 1]:
        table.notes.append(f"A list such as {quoted(lists[0])} is read as a set of classes.")
    for truth in truths:
        for name in names_in(without_gaps(truth, classes).distinct.texts):
            classes.add(name)
    if not classes.in_order_met():
        raise InputError(f"The class column {quoted(column.name)} names no class: every label is empty or “?”.")
    if added := classes.in_order_met()[len(named) :]:
        table.notes.append(f"These true classes occur in no label: {names(added)}.")
    if (ignorant := np.array([parts is None for parts in sets])[choice]).any():
        table.notes.append(f"An empty label or “?” is read as total ignorance in {table.places(ignorant)}.")
    frame = as_frame(classes.sorted())
    return frame, np.array([as_members(frame, parts or frame) for parts in sets]), choice


def from_masses(table: Table, classes: Classes) -> Mass:
    columns = table.having(MASS)
    texts = [table.roles[column].subject for column in columns]
    if not any(text.casefold() in EVERYTHING for text in texts):
        texts = ["*" if text.casefold() == "omega" else text for text in texts]
    sets = split_all([text or "∅" for text in texts])
    if (whole := _whole_frame(sets)) is not None:
        sets[whole] = None
        table.notes.append(
            f"Column {quoted(columns[whole].name)} is read as the mass on all classes together. "
            f"If {quoted(texts[whole])} is a class, add an empty column “m(*)”."
        )
    sets = [parts and [classes.add(part) for part in parts] for parts in sets]
    _require_distinct(columns, [None if parts is None else frozenset(parts) for parts in sets])
    if not classes.in_order_met():
        raise InputError("The mass columns name no class. Add a column such as “m(a)” for each class.")
    frame = as_frame(classes.in_order_met())
    members = np.array([as_members(frame, frame if parts is None else parts) for parts in sets])
    values = mass_values(table, members)
    return regroup(frame, members, values, len(values))  # m(*) and m(a|b) may be the same set


def _whole_frame(sets: list[list[str] | None]) -> int | None:
    """Which mass column, if none is ``m(*)``, has another word for it. The word must not occur as a class."""
    named = [name for parts in sets for name in parts or []]
    words = [name for name in named if _WHOLE_FRAME.fullmatch(name)]
    if None in sets or len(words) != 1 or words not in sets or len(set(named)) < 3:
        return None
    return sets.index(words)


def mass_values(table: Table, members: np.ndarray) -> np.ndarray:
    """Rows that sum to 1. An empty cell is no mass, and rounding is repaired with a note."""
    values = _amounts(table, table.having(MASS), "mass")
    slack = np.clip(_ROUNDING * (values > 0).sum(axis=1), 2 * _ROUNDING, _MOST_ROUNDING) + 1e-9
    sums = values.sum(axis=1)
    scale = 100 if np.median(np.abs(sums / 100 - 1)) <= _MOST_ROUNDING else 1
    if scale == 100:
        table.notes.append("The masses sum to 100, so they are read as percentages.")
    miss = np.abs(sums / scale - 1)
    if (miss > slack).any():
        row = np.argmax(miss > slack)
        hint = " For a label that is not known, put all the mass in “m(*)”." * (not sums[row])
        raise InputError(f"On {table.place(row)} the masses sum to {sums[row]:.6g}, not {scale}.{hint}")
    if (empty := values @ members.any(axis=1) == 0).any():
        raise InputError(f"On {table.place(empty.argmax())} all the mass is on the empty set, which is no label.")
    if (miss > SUM_TOLERANCE).any():
        table.notes.append(f"Rescaled masses that miss 1 by rounding in {table.places(miss > SUM_TOLERANCE)}.")
    return values / np.where(miss > 1e-12, sums, scale)[:, None]


def from_votes(table: Table, classes: Classes, s: float) -> Mass:
    columns, frame = table.having(VOTES), []
    for column in columns:
        parts = split(table.roles[column].subject)
        if parts is None or len(parts) != 1:
            raise InputError(f"Votes count for one class each, but column {quoted(column.name)} does not name one.")
        frame.append(classes.add(parts[0]))
    _require_distinct(columns, frame)
    counts = _amounts(table, columns, "vote count")
    if s == 0 and not counts.any(axis=1).all():
        place = table.place(counts.any(axis=1).argmin())
        raise InputError(f"On {place} there are no votes, and with s = 0 the IDM is then 0/0. Raise s.")
    if (gaps := np.any([column.gaps for column in columns], axis=0)).any():
        table.notes.append(f"A missing vote count is read as 0 in {table.places(gaps)}.")
    table.notes.append(f"Votes are turned into masses by the imprecise Dirichlet model, with s = {s:g}.")
    return idm(counts, s, frame)


def _amounts(table: Table, columns: Sequence[Column], what: str) -> np.ndarray:
    values = np.nan_to_num(np.column_stack([read_numbers(table, column) for column in columns]))
    if (negative := values < -1e-12).any():
        k = np.argwhere(negative)[0][1]
        table.refuse(columns[k], negative[:, k], f"is a negative {what}")
    return np.maximum(values, 0)


def _require_distinct(columns: Sequence[Column], subjects: Sequence[object]) -> None:
    seen: dict[object, Column] = {}
    for column, subject in zip(columns, subjects, strict=True):
        if seen.setdefault(subject, column) is not column:
            raise InputError(f"The columns {names([seen[subject].name, column.name])} speak of the same classes.")


def without_gaps(column: Column, classes: Classes) -> Column:
    """The column with “NA” and the like emptied, unless they are classes."""
    return column.mapped(lambda text: "" if re.fullmatch(MISSING, text) and text not in classes else text)


def true_classes(table: Table, column: Column, classes: Classes) -> np.ndarray:
    """Each row's true class, or None where the cell does not name exactly one. A known class is never cut in two."""
    _require_no_errors(table, column := without_gaps(column, classes))
    texts, choice = column.distinct
    pairs = zip(map(restored, texts), split_all(texts), strict=True)
    sets = [[text] if text in classes else parts or [] for text, parts in pairs]
    strange = np.array([any(part not in classes for part in parts) for parts in sets])[choice]
    table.refuse(column, strange, f"is not among the labels' classes, {names(classes.in_order_met())}")
    if (several := np.array([len(parts) > 1 for parts in sets])[choice]).any():
        table.notes.append(f"A set is no true class. Left out {quoted(column.name)} in {table.places(several)}.")
    return np.array([classes.add(parts[0]) if len(parts) == 1 else None for parts in sets], dtype=object)[choice]
