"""What each column is for: guessed from its name and cells, unless the user says."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...data.dataset import Dataset
from ...errors import InputError
from ..cells import Column, Table, matches
from ..phrases import names, quoted
from . import contents, one_hot, roles
from .roles import CATEGORY, CLASS, FEATURE, ID, IGNORE, LIKELY_CLASS, LIKELY_ID, MASS, TEXT, TRUTH, VOTES, Role

_UNIT_OF_MASS = re.compile(r"[kmµμun]?g|gr|grams?|t|lbs?|oz|k?da|a?m?u|[kmg]ev", re.IGNORECASE)
_NOT_USED_EARLIER = "the earlier rows do not use it"


def assign(scanned: Table, chosen: Mapping[str, str], like: Dataset | None = None) -> Table:
    """The table with a role for every column. The guesses fit in around the ``chosen`` roles.

    No column is the class if that has to be asked. New rows have the features of the dataset that they are ``like``.
    """
    table = scanned.fresh()
    for name, role in chosen.items():
        if not (column := table.find(name)):
            raise InputError(f"There is no column {quoted(name)}. The columns are {table.listed}.")
        table.roles[column] = roles.as_role(role)
    stamps = [column for column in table.columns if column.is_stamp]
    table.give(stamps, IGNORE, "it says what made the file")
    if like is not None:
        _as_before(table, like)
    _masses_and_votes(table)
    if table.having(MASS, VOTES):
        _beside_masses(table)
    else:
        _class_columns(table, may_guess=like is None)
    first, may_count = table.columns[0], table.columns
    if stamps:  # a download starts with its ids, if it has any, and writes a feature as 1.0
        may_count = [first] if table.having(MASS) and "." not in first.text(0) else []
        if not table.having(ID) and (first.is_named(ID) or (first.words and contents.never_repeats(first))):
            table.give([first], ID)
    for column, guess in _the_rest(table, bool(table.having(ID)), may_count).items():
        table.roles[column] = guess if like is None or guess.kind == ID else Role(TEXT, reason=_NOT_USED_EARLIER)
    return table


def assign_without_labels(table: Table) -> None:
    """For a table whose ids and labels come from elsewhere. A column of classes then holds the true ones."""
    table.give(_named_truths(table), TRUTH)
    hinted = [column for column in table.free(LIKELY_CLASS) if not column.is_numeric]
    table.give(hinted, TEXT, "its name suggests the true class", is_doubtful=True)
    table.roles |= _the_rest(table, has_id=True, may_count=table.columns)


def columns_like(table: Table, like: Dataset) -> list[tuple[Column, str]]:
    """For each feature of ``like``, the column that gives it, and its category if it has one."""
    sources = [like.recipe.categories.get(name, (str(name), "")) for name in pd.DataFrame(like.X).columns]
    usable = {*table.free(), *table.having(FEATURE, CATEGORY)}
    if lacking := dict.fromkeys(name for name, _ in sources if table.find(name) not in usable):
        raise InputError(
            f"The new rows lack {names(lacking)}, which the earlier rows have as features. "
            f"Their columns are {table.listed}."
        )
    return [(column, value) for name, value in sources if (column := table.find(name))]


def _as_before(table: Table, like: Dataset) -> None:
    plan = columns_like(table, like)
    table.roles |= dict.fromkeys(table.having(FEATURE, CATEGORY), Role(IGNORE, reason=_NOT_USED_EARLIER))
    table.roles |= {column: Role(CATEGORY if value else FEATURE) for column, value in plan}
    for kind, name in [(ID, like.recipe.id_column), (CLASS, like.recipe.class_column)]:
        if name and not table.having(kind) and (column := table.find(name)):
            table.give([column], kind)


def _masses_and_votes(table: Table) -> None:
    """The columns whose names have brackets. Some are measurements with a unit, as “m (g)” is."""
    found = {column: role for column in table.free() if (role := roles.mass_or_votes(column.header))}
    table.roles |= found
    masses = table.having(MASS)
    units = [column for column in masses if column in found and _UNIT_OF_MASS.fullmatch(found[column].subject)]
    if len(found) == len(table.having(MASS, VOTES)) == 1 and (table.having(CLASS) or table.free(CLASS)):
        units = list(found)
    rest = [column for column in masses if column not in units]
    if units and not _sum_to_one(masses) and (not rest or _sum_to_one(rest)):
        measured = Role(FEATURE, reason="its values do not fit masses or votes")
        table.roles |= {column: measured if column.is_numeric else _other(column) for column in units}


def _sum_to_one(columns: list[Column]) -> bool:
    """Whether nearly all of the first rows sum to about 1, or to about 100."""
    sums = contents.first_sums(columns)
    return any(np.isclose(sums, whole, rtol=0.05).mean() >= 0.8 for whole in (1, 100))


def _named_truths(table: Table) -> list[Column]:
    return [] if table.having(TRUTH) else table.free(TRUTH) or _distinct(table.free(CLASS))


def _beside_masses(table: Table) -> None:
    classes = {part.strip().casefold() for role in table.roles.values() for part in role.subject.split("|")}

    def holds_the_classes(column: Column) -> bool:
        could_be = (_is_hinted(table, column) or not column.is_numeric) and not column.is_empty
        return could_be and all(text.casefold() in classes or contents.is_gap(text) for text in column.distinct.texts)

    table.roles |= dict.fromkeys(table.having(CLASS), Role(TRUTH))
    table.give([column for column in table.columns if column.header in (roles.LIKELIEST, roles.ORIGIN)], TEXT)
    table.give(_named_truths(table), TRUTH)
    if not table.having(TRUTH):
        table.give([*filter(holds_the_classes, table.free())][:1], TRUTH)


def _class_columns(table: Table, may_guess: bool) -> None:
    if not table.having(TRUTH):
        table.give(table.free(TRUTH), TRUTH)
    if table.having(CLASS):
        return
    outputs = [column for column in table.free() if column.is_output]
    if named := outputs or _distinct(table.free(CLASS)) or one_hot.named(table.free()):
        vague = [column for column in named if matches(column.cells, rf"\??|{contents.SET}").any()]
        if len(named) == 2 and len(vague) == 1 and not table.having(TRUTH) and named[0].is_named(CLASS):
            table.give([column for column in named if column not in vague], TRUTH)
        table.give(named, CLASS)
        return
    rest = [column for column in table.free() if not _is_aside(column)]
    hinted = _distinct([column for column in rest if _is_hinted(table, column) and contents.has_few_values(column)])
    if table.having(TRUTH):  # the labels are the true classes, unless a column holds sets
        table.give([*filter(contents.holds_sets, rest)][-1:], CLASS)
    elif len(hinted) == 1:
        table.give(hinted, CLASS, "its name suggests it")
    elif may_guess and rest and not hinted:
        _unnamed_class(table, rest)


def _unnamed_class(table: Table, columns: list[Column]) -> None:
    found, last = candidates(columns), columns[-1]
    if indicators := one_hot.unnamed(columns, found):
        table.give(indicators, CLASS)
    elif not table.has_header and contents.has_few_values(last) and not contents.is_measure(last):
        others = names(column.name for column in found[:5] if column is not last)
        doubt = f". If it is another, such as {others}, name it (in Python, label=)" * bool(others)
        table.give([last], CLASS, f"it is the last, and there is no header{doubt}", bool(doubt))
    elif len(found) == 1:
        table.give(found, CLASS, "no other column could be")


def candidates(columns: Sequence[Column]) -> list[Column]:
    """The columns that could be the class, the likeliest first."""
    found = [column for column in columns if not _is_aside(column) and contents.could_be_classes(column)]
    return sorted(found, key=lambda c: (not c.is_named(LIKELY_CLASS), contents.count_values(c), c is not found[-1]))


def _is_aside(column: Column) -> bool:
    """Whether it is empty, an id or a note in the margin."""
    is_id = column.is_named(ID) and contents.mostly_differs(column)
    return bool(column.is_empty or column.is_index or is_id or (column.header == "" and column.gaps.any()))


def _is_hinted(table: Table, column: Column) -> bool:
    is_coordinate = column.name.casefold() == "y" and table.find("x") in table.free()
    return column.is_named(LIKELY_CLASS) and not (is_coordinate or contents.is_measure(column))


def _distinct(columns: list[Column]) -> list[Column]:
    """Of columns that group the rows alike, such as a class's number and its name, the one in words."""
    kept: dict[bytes, Column] = {}
    for column in sorted(columns, key=lambda column: column.is_numeric):
        kept.setdefault(column.distinct.choice.tobytes(), column)
    return [column for column in columns if column in kept.values()]


def _the_rest(table: Table, has_id: bool, may_count: list[Column]) -> dict[Column, Role]:
    """The roles of the free columns. Of several ids, one that has a name and never repeats is used."""
    guessed, first = {column: _other(column) for column in table.free()}, table.columns[0]
    kinds = {column: role.kind for column, role in guessed.items()}
    counters = [c for c in may_count if kinds.get(c) == FEATURE and contents.numbers_the_rows(c, c is first)]
    if len(counters) < sum(role.kind in (FEATURE, CATEGORY) for role in (guessed | table.roles).values()):
        for column in counters:  # a first column that only rises may be a measurement by which the rows are sorted
            is_sure = column is first and contents.is_dense(column)
            guessed[column] = Role(ID, reason="it numbers the rows", is_doubtful=not is_sure)
    ids = [column for column, role in guessed.items() if role.kind == ID]
    if kinds.get(first) == TEXT and not ids and not has_id and contents.never_repeats(first):
        guessed[first] = Role(ID, reason="it stands first, and no value repeats")
    ids.sort(key=lambda column: (not contents.never_repeats(column), column in counters, not column.header))
    return guessed | {column: guessed[column]._replace(kind=TEXT) for column in ids[0 if has_id else 1 :]}


def _other(column: Column) -> Role:
    if column.gaps.all():
        return Role(IGNORE, reason="it is empty" if column.is_empty else "all its values are missing")
    names_rows = column.is_named(ID) or (column.is_named(LIKELY_ID) and contents.never_repeats(column))
    if column.is_index or column.header == "" or (names_rows and not contents.has_fractions(column)):
        if contents.mostly_differs(column) and not contents.has_fractions(column):
            return Role(ID, reason="it is an index or id")
        if column.is_named(ID):
            kind = ID if column.name.casefold().endswith("id") else TEXT
            return Role(kind, reason="its name suggests an id, though its values repeat", is_doubtful=True)
        return Role(IGNORE, reason="it is an index, or has no name")
    if column.is_named(CLASS, TRUTH):
        return Role(IGNORE, reason="it names classes, and another column gives the labels", is_doubtful=True)
    if contents.holds_numbers(column):
        is_coded = column.is_nominal and contents.count_values(column) > 2
        return Role(FEATURE, reason="the file declares categories, but they are numbers" * is_coded)
    if contents.holds_categories(column):
        return Role(CATEGORY)
    if len(column.distinct.texts) == 1:
        return Role(TEXT, reason="it holds text that is the same in every row")
    return Role(TEXT, reason="it holds text with too many values to be categories", is_doubtful=True)
