"""What each column is for: guessed from its name and cells, unless the user says."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...data.export import MADE_WITH
from ...errors import InputError
from .. import limits
from ..cells import Column, Kind, Table, matches
from ..phrases import names, quoted
from . import column_names, one_hot
from .classes import EVERYTHING

FEATURE, CLASS, TRUTH, IGNORE, MASS, VOTES = "feature", "class", "true class", "ignore", "m", "votes"
CATEGORY, TEXT, ID = "category", "text", "id"
NAMED_ROLES = (FEATURE, CATEGORY, TEXT, ID, CLASS, TRUTH, IGNORE)
CHOOSE = "Choose the columns' roles (in Python, label= or roles=)."
_SHORTEST_COUNTER = 5
_UNIT_OF_MASS = re.compile(r"[kmµμun]?g|gr|grams?|t|lbs?|oz|k?da|a?m?u|[kmg]ev", re.IGNORECASE)
_SET = r".*\|.*|[\[{].*,.*[\]}]"


class Role(NamedTuple):
    kind: str
    subject: str = ""  # the classes of a mass or vote column
    reason: str = ""  # for a guess that deserves a note

    def __str__(self) -> str:
        return f"{self.kind}({self.subject})" if self.kind in (MASS, VOTES) else self.kind


class WhichClass(InputError):
    """The class column has to be named. The likeliest of the ``candidates`` comes first."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


def as_role(text: str) -> Role:
    if text in NAMED_ROLES:
        return Role(text, reason="as asked" * (text == IGNORE))
    if isinstance(text, str) and (found := column_names.assignment(text)):
        return Role(*found)
    raise InputError(f"Unknown role {text!r}: choose feature, class, true class, ignore, m(a|b) or votes(a).")


def likely_subject(name: str) -> str:
    """The classes that a mass or vote column such as “Class 1” or “Ω” speaks of."""
    found = column_names.assignment(name)
    return found[1] if found else re.sub(r"(?i)^(class|classe|votes?|mass)[\s_]+", "", name)


def find_column(table: Table, name: str) -> Column:
    for tidy in (str, lambda text: " ".join(str(text).split()).casefold()):
        for column in table.columns:
            if tidy(column.name) == tidy(name):
                return column
    raise InputError(f"There is no column {quoted(name)}. The columns are {names(c.name for c in table.columns)}.")


def assign(table: Table, chosen: Mapping[str, str]) -> dict[Column, Role]:
    """Every column's role, in the table's order. The guesses fit in around the ``chosen`` roles."""
    roles = {find_column(table, name): as_role(text) for name, text in chosen.items()}
    stamps = [column for column in table.columns if is_stamp(column)]
    roles = dict.fromkeys(stamps, Role(IGNORE, reason="it says what made the file")) | roles
    roles |= _masses_and_votes([column for column in table.columns if column not in roles], roles)
    free = [column for column in table.columns if column not in roles]
    if any(role.kind in (MASS, VOTES) for role in roles.values()):
        roles = {column: Role(TRUTH) if role.kind == CLASS else role for column, role in roles.items()}
        roles |= _truth_beside_masses(free, roles)
    else:
        roles |= _class_columns(free, roles)
    guessed = {column: _other(column) for column in table.columns if column not in roles}
    features = [column for column, role in guessed.items() if role.kind == FEATURE]
    if not stamps and len(features) > 1 and features[0] is table.columns[0] and _numbers_the_rows(features[0]):
        guessed[features[0]] = Role(IGNORE, reason="it numbers the rows")
    return {column: roles.get(column) or guessed[column] for column in table.columns}


def without_labels(columns: list[Column], chosen: Mapping[Column, Role]) -> dict[Column, Role]:
    """The roles in a table whose labels come from elsewhere. A column of classes then holds the true ones."""
    free = [] if _has(chosen, TRUTH) else [column for column in columns if column not in chosen]
    truths = [column for column in free if column_names.names_truth(column.header)]
    truths = truths or _distinct([column for column in free if column_names.names_class(column.header)])
    return {column: chosen.get(column) or (Role(TRUTH) if column in truths else _other(column)) for column in columns}


def is_stamp(column: Column) -> bool:
    """Whether it is the last column of one of our downloads."""
    return column.header in (MADE_WITH, None) and bool(matches(column.cells, "(?s)Belief Lab .*").any())


def _masses_and_votes(free: list[Column], chosen: Mapping[Column, Role]) -> dict[Column, Role]:
    """The columns whose names have brackets. Some are measurements with a unit, as “m (g)” is."""
    roles = {column: Role(*found) for column in free if (found := column_names.assignment(column.header))}
    masses = [column for column, role in {**chosen, **roles}.items() if role.kind == MASS]
    units = [column for column in masses if column in roles and _UNIT_OF_MASS.fullmatch(roles[column].subject)]
    rest = [column for column in masses if column not in units]
    has_class = _has(chosen, CLASS) or any(column_names.names_class(column.header) for column in free)
    if len(roles) == 1 and has_class and not _has(chosen, MASS) and not _has(chosen, VOTES):
        units, rest = list(roles), []
    if units and not _sum_to_one(masses) and (not rest or _sum_to_one(rest)):
        measured = Role(FEATURE, reason="its values do not fit masses or votes")
        return roles | {column: measured if column.is_numeric else _other(column) for column in units}
    return roles


def _sum_to_one(columns: list[Column]) -> bool:
    """Whether nearly all of the first rows sum to about 1, or to about 100."""
    texts = (column.cells[:200].to_pandas().str.replace(",", ".").str.rstrip("% ") for column in columns)
    sums = sum(pd.to_numeric(text, errors="coerce").fillna(0) for text in texts)
    return any(np.isclose(sums, whole, rtol=0.05).mean() >= 0.8 for whole in (1, 100))


def _has(roles: Mapping[Column, Role], kind: str) -> bool:
    return any(role.kind == kind for role in roles.values())


def _truth_beside_masses(free: list[Column], roles: dict[Column, Role]) -> dict[Column, Role]:
    if _has(roles, TRUTH):
        return {}
    classes = {part.strip().casefold() for role in roles.values() for part in role.subject.split("|")}

    def holds_the_classes(column: Column) -> bool:
        by_name = column_names.hints_class(column.header) and not _is_coordinate(column, free)
        values = {value.casefold() for value in column.cells.unique()[: 3 * limits.CLASSES].to_pylist()}
        return (by_name or not column.is_numeric) and not column.is_empty and values <= classes

    found = (
        [column for column in free if column_names.names_truth(column.header)]
        or _distinct([column for column in free if column_names.names_class(column.header)])
        or [column for column in free if holds_the_classes(column)][:1]
    )
    return dict.fromkeys(found, Role(TRUTH))


def _class_columns(free: list[Column], roles: dict[Column, Role]) -> dict[Column, Role]:
    truths = [] if _has(roles, TRUTH) else [column for column in free if column_names.names_truth(column.header)]
    found = dict.fromkeys(truths, Role(TRUTH))
    if _has(roles, CLASS):
        return found
    if outputs := [column for column in free if column.is_output and column not in found]:
        return found | dict.fromkeys(outputs, Role(CLASS))
    named = _distinct([column for column in free if column_names.names_class(column.header)])
    vague = [column for column in named if matches(column.cells, rf"\??|{_SET}").any()]
    if len(named) == 2 and len(vague) == 1 and not truths and not _has(roles, TRUTH):
        return {column: Role(CLASS if column in vague else TRUTH) for column in named}
    if named := named or one_hot.named(free):
        return found | dict.fromkeys(named, Role(CLASS))
    rest = [c for c in free if c not in found and _could_be_classes(c)]
    if truths or _has(roles, TRUTH):  # the labels are the true classes, unless a column holds sets
        sets = [column for column in rest if matches(column.cells, _SET).any()]
        return found | dict.fromkeys(sets[-1:], Role(CLASS))
    hinted = [c for c in rest if column_names.hints_class(c.header) and not (is_measure(c) or _is_coordinate(c, free))]
    if not hinted and (indicators := one_hot.unnamed(rest)):
        return dict.fromkeys(indicators, Role(CLASS))
    reason = "its name suggests it" if hinted else "it is the last, and none is called class, label or target"
    return dict.fromkeys((hinted or rest)[-1:], Role(CLASS, reason=reason))


def _could_be_classes(column: Column) -> bool:
    is_id = column_names.names_id(column.header) and len(column.cells.unique()) > len(column.cells) / 2
    is_margin_note = column.header == "" and column.counts[Kind.MISSING]
    return not (column.is_empty or column.is_index or is_id or is_margin_note)


def _is_coordinate(column: Column, columns: list[Column]) -> bool:
    return column.name.casefold() == "y" and any(other.name.casefold() == "x" for other in columns)


def _distinct(columns: list[Column]) -> list[Column]:
    """Of columns that group the rows alike, such as a class's number and its name, the one in words."""
    kept: dict[bytes, Column] = {}
    for column in sorted(columns, key=lambda column: column.is_numeric):
        kept.setdefault(column.distinct.choice.tobytes(), column)
    return [column for column in columns if column in kept.values()]


def _other(column: Column) -> Role:
    if column.is_empty:
        return Role(IGNORE, reason="it is empty")
    lists_items = column_names.part_of_answer(column.header) == "item" and len(column.cells.unique()) == len(
        column.cells
    )
    if column.is_index or ((lists_items or column_names.names_id(column.header)) and not _has_fractions(column)):
        return Role(IGNORE, reason="it is an index or id")
    if column.header == "":
        return Role(IGNORE, reason="it has no name, like an index")
    if column_names.names_class(column.header) or column_names.names_truth(column.header):
        return Role(IGNORE, reason="it names classes, and another column gives the labels")
    if not column.is_numeric:
        return Role(IGNORE, reason="it holds text" if column.counts[Kind.WORD] else "all its values are missing")
    if column.is_nominal and len(column.cells.unique()) > 2:
        return Role(FEATURE, reason="the file declares categories, but they are numbers")
    return Role(FEATURE)


def _has_fractions(column: Column) -> bool:
    return bool(column.counts[Kind.POINT :].any() and matches(column.cells, r"[^eE]*[.,]\d*[1-9]\d*%?").any())


def is_measure(column: Column) -> bool:
    """Whether it holds measurements, and not the numbers of classes."""
    return column.is_numeric and _has_fractions(column) and len(column.cells.unique()) > min(10, len(column.cells) / 2)


def _numbers_the_rows(column: Column) -> bool:
    values = np.sort(pd.to_numeric(column.cells.to_pandas(), errors="coerce"))
    return len(values) >= _SHORTEST_COUNTER and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def feature_notes(X: pd.DataFrame) -> list[str]:
    """Notes on features that may be something else."""
    notes = []
    for position, (name, column) in enumerate(X.items()):
        values = column.to_numpy()
        if len(values) >= _SHORTEST_COUNTER and not (values % 1).any() and column.is_unique:
            rising = column.is_monotonic_increasing
            if np.ptp(values) == len(values) - 1 or rising or (position == 0 and len(values) >= 30):
                notes.append(f"Column {quoted(name)} is used as a feature, but it looks like an id: no value repeats.")
        if str(name).casefold() in (*EVERYTHING, "omega", "θ") and column.between(0, 1).all():
            notes.append(f"Column {quoted(name)} is used as a feature. If it holds masses, give it that role.")
    return notes
