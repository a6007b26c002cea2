"""What each column is for: guessed from its name and cells, unless the user says."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...data.dataset import Dataset
from ...data.export import MADE_WITH
from ...errors import InputError
from ..cells import Column, Kind, Table, matches
from ..phrases import names, quoted
from . import column_names, contents, one_hot

FEATURE, CLASS, TRUTH, IGNORE, MASS, VOTES = "feature", "class", "true class", "ignore", "m", "votes"
CATEGORY, TEXT, ID = "category", "text", "id"
NAMED_ROLES = (FEATURE, CATEGORY, TEXT, ID, CLASS, TRUTH, IGNORE)
CHOOSE = "Choose the columns' roles (in Python, label= or roles=)."
_UNIT_OF_MASS = re.compile(r"[kmµμun]?g|gr|grams?|t|lbs?|oz|k?da|a?m?u|[kmg]ev", re.IGNORECASE)


class Role(NamedTuple):
    kind: str
    subject: str = ""  # the classes of a mass or vote column
    reason: str = ""  # for a guess that deserves a note
    is_doubtful: bool = False  # then the note is a warning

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
    raise InputError(f"Unknown role {text!r}: choose {', '.join(NAMED_ROLES)}, m(a|b) or votes(a).")


def likely_subject(name: str) -> str:
    """The classes that a mass or vote column such as “Class 1” or “Ω” speaks of."""
    found = column_names.assignment(name)
    return found[1] if found else re.sub(r"(?i)^(class|classe|votes?|mass)[\s_]+", "", name)


def _loose(name: object) -> str:
    return " ".join(str(name).split()).casefold()


def find_column(table: Table, name: str) -> Column:
    for tidy in (str, _loose):
        for column in table.columns:
            if tidy(column.name) == tidy(name):
                return column
    raise InputError(f"There is no column {quoted(name)}. The columns are {names(c.name for c in table.columns)}.")


def having(roles: Mapping[Column, Role], *kinds: str) -> list[Column]:
    return [column for column, role in roles.items() if role.kind in kinds]


def assign(table: Table, chosen: Mapping[str, str], like: Dataset | None = None) -> dict[Column, Role]:
    """Every column's role, in the table's order. The guesses fit in around the ``chosen`` roles.

    No column is the class if that has to be asked. New rows have the features of the dataset that they are ``like``.
    """
    roles = {find_column(table, name): as_role(text) for name, text in chosen.items()}
    stamps = [column for column in table.columns if is_stamp(column)]
    roles = dict.fromkeys(stamps, Role(IGNORE, reason="it says what made the file")) | roles
    if like is not None:
        roles |= _as_before(table, roles, like)
    roles |= _masses_and_votes([column for column in table.columns if column not in roles], roles)
    free = [column for column in table.columns if column not in roles]
    if having(roles, MASS, VOTES):
        roles |= dict.fromkeys(having(roles, CLASS), Role(TRUTH))
        roles |= {c: Role(TEXT) for c in free if c.header in (column_names.LIKELIEST, column_names.ORIGIN)}
        roles |= _truth_beside_masses([column for column in free if column not in roles], roles)
    else:
        roles |= _class_columns(free, roles, may_guess=like is None)
    first, may_count = table.columns[0], table.columns
    if stamps:  # a download starts with its ids, if it has any, and writes a feature as 1.0
        may_count = [first] if having(roles, MASS) and "." not in first.text(0) else []
        is_id = column_names.names_id(first.header) or (first.counts[Kind.WORD] and contents.never_repeats(first))
        if is_id and first not in roles and not having(roles, ID):
            roles[first] = Role(ID)
    assigned = _with_the_rest(table.columns, roles, bool(having(roles, ID)), may_count)
    for column in having(assigned, FEATURE, CATEGORY, TEXT, IGNORE) if like is not None else []:
        if column not in roles:
            assigned[column] = Role(TEXT, reason="the earlier rows do not use it")
    return assigned


def without_labels(columns: list[Column], chosen: Mapping[Column, Role]) -> dict[Column, Role]:
    """The roles in a table whose ids and labels come from elsewhere. A column of classes then holds the true ones."""
    free = [column for column in columns if column not in chosen]
    hinted = [column for column in free if column_names.hints_class(column.header) and not column.is_numeric]
    roles = dict.fromkeys(hinted, Role(TEXT, reason="its name suggests the true class", is_doubtful=True))
    roles |= {} if having(chosen, TRUTH) else dict.fromkeys(_named_truths(free), Role(TRUTH))
    return _with_the_rest(columns, {**roles, **chosen}, has_id=True, may_count=columns)


def is_stamp(column: Column) -> bool:
    """Whether it is the last column of one of our downloads."""
    could_be = column.header in (MADE_WITH, None) and not column.is_numeric
    return could_be and bool(matches(column.cells, "(?s)Belief Lab .*").any())


def columns_like(columns: Sequence[Column], like: Dataset) -> list[tuple[Column, str]]:
    """For each feature of ``like``, the column that gives it, and its category if it has one."""
    by_name = {tidy(column.name): column for tidy in (_loose, str) for column in columns}
    sources = [like.recipe.categories.get(name, (str(name), "")) for name in pd.DataFrame(like.X).columns]
    found = {name: by_name.get(name) or by_name.get(_loose(name)) for name, _ in sources}
    if lacking := [name for name, column in found.items() if column is None]:
        raise InputError(
            f"The new rows lack {names(lacking)}, which the earlier rows have as features. "
            f"Their columns are {names(column.name for column in columns)}."
        )
    return [(column, value) for name, value in sources if (column := found[name])]


def _as_before(table: Table, chosen: Mapping[Column, Role], like: Dataset) -> dict[Column, Role]:
    usable = [column for column in table.columns if chosen.get(column, Role(FEATURE)).kind in (FEATURE, CATEGORY)]
    roles = dict.fromkeys(having(chosen, FEATURE, CATEGORY), Role(IGNORE, reason="the earlier rows do not use it"))
    for kind, name in [(ID, like.recipe.id_column), (CLASS, like.recipe.class_column)]:
        if name and not having(chosen, kind):
            roles |= {column: Role(kind) for column in usable if _loose(column.name) == _loose(name)}
    return roles | {column: Role(CATEGORY if value else FEATURE) for column, value in columns_like(usable, like)}


def _masses_and_votes(free: list[Column], chosen: Mapping[Column, Role]) -> dict[Column, Role]:
    """The columns whose names have brackets. Some are measurements with a unit, as “m (g)” is."""
    roles = {column: Role(*found) for column in free if (found := column_names.assignment(column.header))}
    masses = [column for column, role in {**chosen, **roles}.items() if role.kind == MASS]
    units = [column for column in masses if column in roles and _UNIT_OF_MASS.fullmatch(roles[column].subject)]
    rest = [column for column in masses if column not in units]
    has_class = having(chosen, CLASS) or any(column_names.names_class(column.header) for column in free)
    if len(roles) == 1 and has_class and not having(chosen, MASS, VOTES):
        units, rest = list(roles), []
    if units and not _sum_to_one(masses) and (not rest or _sum_to_one(rest)):
        measured = Role(FEATURE, reason="its values do not fit masses or votes")
        return roles | {column: measured if column.is_numeric else _other(column) for column in units}
    return roles


def _sum_to_one(columns: list[Column]) -> bool:
    """Whether nearly all of the first rows sum to about 1, or to about 100."""
    rows = np.arange(min(200, len(columns[0].kinds)))
    texts = (column.take(rows).cells.to_pandas().str.replace(",", ".").str.rstrip("% ") for column in columns)
    sums = sum(pd.to_numeric(text, errors="coerce").fillna(0) for text in texts)
    return any(np.isclose(sums, whole, rtol=0.05).mean() >= 0.8 for whole in (1, 100))


def _named_truths(free: list[Column]) -> list[Column]:
    truths = [column for column in free if column_names.names_truth(column.header)]
    return truths or _distinct([column for column in free if column_names.names_class(column.header)])


def _truth_beside_masses(free: list[Column], roles: dict[Column, Role]) -> dict[Column, Role]:
    if having(roles, TRUTH):
        return {}
    classes = {part.strip().casefold() for role in roles.values() for part in role.subject.split("|")}

    def holds_the_classes(column: Column) -> bool:
        could_be = (_is_hinted(column, free) or not column.is_numeric) and not column.is_empty
        return could_be and all(text.casefold() in classes or contents.is_gap(text) for text in column.distinct.texts)

    return dict.fromkeys(_named_truths(free) or [*filter(holds_the_classes, free)][:1], Role(TRUTH))


def _class_columns(free: list[Column], roles: dict[Column, Role], may_guess: bool) -> dict[Column, Role]:
    truths = [] if having(roles, TRUTH) else [column for column in free if column_names.names_truth(column.header)]
    found, has_truth = dict.fromkeys(truths, Role(TRUTH)), bool(truths or having(roles, TRUTH))
    if having(roles, CLASS):
        return found
    if outputs := [column for column in free if column.is_output and column not in found]:
        return found | dict.fromkeys(outputs, Role(CLASS))
    named = _distinct([column for column in free if column_names.names_class(column.header)])
    if len(named) == 2 and not has_truth:
        vague = [column for column in named if matches(column.cells, rf"\??|{contents.SET}").any()]
        if len(vague) == 1:
            return {column: Role(CLASS if column in vague else TRUTH) for column in named}
    if named := named or one_hot.named(free):
        return found | dict.fromkeys(named, Role(CLASS))
    rest = [column for column in free if column not in found and not _is_aside(column)]
    if has_truth:  # the labels are the true classes, unless a column holds sets
        return found | dict.fromkeys([*filter(contents.holds_sets, rest)][-1:], Role(CLASS))
    hinted = _distinct([column for column in rest if _is_hinted(column, free) and contents.has_few_values(column)])
    if len(hinted) == 1:
        return {hinted[0]: Role(CLASS, reason="its name suggests it")}
    return _unnamed_class(rest) if may_guess and rest and not hinted else {}


def _unnamed_class(columns: list[Column]) -> dict[Column, Role]:
    found, last = candidates(columns), columns[-1]
    if indicators := one_hot.hinted(columns) or one_hot.at_the_end(columns, found):
        return dict.fromkeys(indicators, Role(CLASS))
    if last.header is None and contents.has_few_values(last) and not contents.is_measure(last):
        others = names(column.name for column in found[:5] if column is not last)
        doubt = f". If it is another, such as {others}, name it (in Python, label=)" * bool(others)
        return {last: Role(CLASS, reason=f"it is the last, and there is no header{doubt}", is_doubtful=bool(doubt))}
    return {found[0]: Role(CLASS, reason="no other column could be")} if len(found) == 1 else {}


def candidates(columns: Sequence[Column]) -> list[Column]:
    """The columns that could be the class, the likeliest first."""
    found = [column for column in columns if not _is_aside(column) and contents.could_be_classes(column)]
    return sorted(
        found, key=lambda c: (not column_names.hints_class(c.header), contents.count_values(c), c is not found[-1])
    )


def _is_aside(column: Column) -> bool:
    """Whether it is empty, an id or a note in the margin."""
    is_id = column_names.names_id(column.header) and contents.mostly_differs(column)
    return bool(column.is_empty or column.is_index or is_id or (column.header == "" and column.counts[Kind.MISSING]))


def _is_hinted(column: Column, columns: list[Column]) -> bool:
    is_coordinate = column.name.casefold() == "y" and any(other.name.casefold() == "x" for other in columns)
    return column_names.hints_class(column.header) and not (is_coordinate or contents.is_measure(column))


def _distinct(columns: list[Column]) -> list[Column]:
    """Of columns that group the rows alike, such as a class's number and its name, the one in words."""
    kept: dict[bytes, Column] = {}
    for column in sorted(columns, key=lambda column: column.is_numeric):
        kept.setdefault(column.distinct.choice.tobytes(), column)
    return [column for column in columns if column in kept.values()]


def _with_the_rest(
    columns: list[Column], roles: Mapping[Column, Role], has_id: bool, may_count: list[Column]
) -> dict[Column, Role]:
    """The roles of all columns. Of several ids, one that has a name and never repeats is used."""
    guessed = {column: _other(column) for column in columns if column not in roles}
    features, first = set(having(guessed, FEATURE)), columns[0]
    counters = [c for c in may_count if c in features and contents.numbers_the_rows(c, c is first)]
    if len(counters) < len(having({**guessed, **roles}, FEATURE, CATEGORY)):
        for column in counters:  # a first column that only rises may be a measurement by which the rows are sorted
            is_sure = column is first and contents.is_dense(column)
            guessed[column] = Role(ID, reason="it numbers the rows", is_doubtful=not is_sure)
    if first in having(guessed, TEXT) and not having(guessed, ID) and not has_id and contents.never_repeats(first):
        guessed[first] = Role(ID, reason="it stands first, and no value repeats")
    ids = sorted(having(guessed, ID), key=lambda c: (not contents.never_repeats(c), c in counters, not c.header))
    guessed |= {column: guessed[column]._replace(kind=TEXT) for column in ids[0 if has_id else 1 :]}
    return {column: roles.get(column) or guessed[column] for column in columns}


def _other(column: Column) -> Role:
    if column.is_empty or column.counts[Kind.MISSING] == len(column.kinds):
        return Role(IGNORE, reason="it is empty" if column.is_empty else "all its values are missing")
    names_id = column_names.names_id(column.header)
    names_rows = names_id or (column_names.hints_id(column.header) and contents.never_repeats(column))
    if column.is_index or column.header == "" or (names_rows and not contents.has_fractions(column)):
        if contents.mostly_differs(column) and not contents.has_fractions(column):
            return Role(ID, reason="it is an index or id")
        if names_id:
            kind = ID if column.name.casefold().endswith("id") else TEXT
            return Role(kind, reason="its name suggests an id, though its values repeat", is_doubtful=True)
        return Role(IGNORE, reason="it is an index, or has no name")
    if column_names.names_class(column.header) or column_names.names_truth(column.header):
        return Role(IGNORE, reason="it names classes, and another column gives the labels", is_doubtful=True)
    if contents.holds_numbers(column):
        is_coded = column.is_nominal and contents.count_values(column) > 2
        return Role(FEATURE, reason="the file declares categories, but they are numbers" * is_coded)
    if contents.holds_categories(column):
        return Role(CATEGORY)
    if len(column.distinct.texts) == 1:
        return Role(TEXT, reason="it holds text that is the same in every row")
    return Role(TEXT, reason="it holds text with too many values to be categories", is_doubtful=True)
