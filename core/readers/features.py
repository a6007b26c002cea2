"""A table's rows as numbers: categories become 0/1 columns, and gaps get the median."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..data.dataset import WARNING, Dataset, Recipe
from ..data.export import restored
from ..data.scaling import dominant_feature
from ..errors import InputError
from . import limits
from .cells import Column, matches
from .columns.classes import EVERYTHING, tidy
from .columns.contents import are_distinct_and_whole, is_gap
from .columns.numbers import Numbers, in_percent
from .columns.roles import (
    CATEGORY,
    CLASS,
    FEATURE,
    ID,
    IGNORE,
    MASS,
    TEXT,
    TRUTH,
    VOTES,
    Role,
    columns_like,
    having,
    is_stamp,
)
from .phrases import counted, listing, names, quoted

_PLAIN_ID = r"[A-Za-z][!-&(-~]*|\d[\w-]*"  # which tidying would not change
_OTHER_ROLE = ", leave the column out, or make it a category (in Python, roles=)"
_MOST_CELLS = limits.BYTES // 2  # as many numbers as the largest file can hold
_ROWS_FOR_VARIANCE = 2000
_MOST_IN_BANNER = 5


class Features(NamedTuple):
    X: pd.DataFrame
    details: pd.DataFrame | None
    recipe: Recipe
    assumed: str


def tidy_ids(cells: pa.Array) -> list[str]:
    texts = cells.to_numpy(zero_copy_only=False).tolist()
    return texts if matches(cells, _PLAIN_ID).all() else [tidy(restored(text)) for text in texts]


def row_index(numbers: Numbers, column: Column | None = None) -> pd.Index:
    """The ids, made distinct, or else the rows' numbers."""
    rows = pd.Index(pa.array(np.arange(len(numbers.table.lines)) + 1).cast(pa.string()).to_pandas(), name="row")
    if column is None:
        return rows
    ids = pd.Index(tidy_ids(column.cells), name="id" if column.header == "" else column.name)
    if (unfit := ids.duplicated() | (ids == "")).any():
        while ids.has_duplicates or "" in ids:
            ids = ids.where(~ids.duplicated() & (ids != ""), (ids + " (row " + rows + ")").str.strip())
        numbers.notes.append(
            f"The id in {quoted(column.name)} is repeated or empty in {numbers.table.places(unfit)}. "
            f"It gets the row's number, as in {quoted(ids[unfit][0])}."
        )
    return ids


def read_features(
    numbers: Numbers, roles: Mapping[Column, Role], index: pd.Index, like: Dataset | None = None
) -> Features:
    """Every row is kept. With ``like``, the columns, categories and medians are its own."""
    used = having(roles, FEATURE, CATEGORY)
    if not used:
        raise InputError(" ".join(["No column is left to serve as a feature.", *role_notes(roles, "")]))
    coded = {column: _categories(column, numbers.notes) for column in having(roles, CATEGORY)}
    if like is None:
        plan = [(column, value) for column in used for value in (coded[column].categories if column in coded else [""])]
        titles = pd.Index([f"{column.name}={value}" if value else column.name for column, value in plan])
    else:
        plan, titles = columns_like(list(roles), like), pd.DataFrame(like.X).columns
    if len(plan) > limits.COLUMNS or len(plan) * len(index) > _MOST_CELLS:
        most = quoted(max(coded, key=lambda column: len(coded[column].categories), default=used[0]).name)
        raise limits.TooLarge(f"With a column for each category, the table is too large. Leave out {most}.")
    if like is None and titles.has_duplicates:
        raise InputError(f"Two features would be called {quoted(titles[titles.duplicated()][0])}. Rename one.")

    values, gaps = np.empty((len(index), len(plan)), order="F"), dict[Column, np.ndarray]()
    for k, (column, value) in enumerate(plan):
        if column in coded:
            values[:, k] = coded[column].isin([own for own in coded[column].categories if _key(own) == _key(value)])
            continue
        values[:, k] = numbers.read(column, _OTHER_ROLE)
        if (gap := np.isnan(values[:, k])).any():
            given = values[~gap, k] if like is None else pd.DataFrame(like.X).iloc[:, k].dropna().to_numpy(float)
            if not len(given):
                raise InputError(f"Column {quoted(column.name)} holds no number. Fill it in, or leave it out.")
            values[gap, k], gaps[column] = np.median(given), gap
    X = pd.DataFrame(values, index, titles, copy=False)
    numbers.notes += [*_percent_notes(numbers, having(roles, FEATURE)), *_gap_notes(numbers, gaps, coded)]
    numbers.notes += _feature_notes(X) if like is None else _unseen_notes(coded, plan)

    shown = {column.name: _as_written(column) for column in having(roles, TEXT, CATEGORY)}
    named = {kind: [column.name for column in having(roles, kind)] for kind in (CLASS, TRUTH, ID)}
    recipe = Recipe(
        next(iter(named[ID]), None),
        next(iter(named[CLASS] or named[TRUTH]), None),
        {title: (column.name, value) for title, (column, value) in zip(titles, plan, strict=True) if value},
        has_own_truth=bool(named[TRUTH] and having(roles, CLASS, MASS, VOTES)),
    )
    named["left out"] = [c.name for c in having(roles, TEXT, IGNORE) if not (c.is_empty or is_stamp(c))]
    assumed = [f"{kind.capitalize()}: {_in_short(columns)}." for kind, columns in named.items() if columns]
    assumed += [f"{counted(int(np.sum(list(gaps.values()))), 'gap')} filled."] if gaps else []
    return Features(X, pd.DataFrame(shown, index) if shown else None, recipe, " ".join(assumed))


def _in_short(columns: Sequence[str]) -> str:
    more = len(columns) - _MOST_IN_BANNER
    return ", ".join(quoted(name)[1:-1] for name in columns[:_MOST_IN_BANNER]) + f" and {more:,} more" * (more > 0)


def _as_written(column: Column) -> pd.api.extensions.ExtensionArray:
    texts = column.cells.to_pandas()
    return (texts.map(restored) if matches(column.cells, "(?s)(.*[^a-z])?'.*").any() else texts).array


def _key(value: str) -> str:
    return value.casefold() if len(value) > 2 else value  # “Aa” and “aa” are two codes


def _categories(column: Column, notes: list[str]) -> pd.Categorical:
    """Spellings that differ only in case are one category, and a gap is none."""
    texts, choice = column.distinct
    first = dict[str, str]()
    written = [None if is_gap(text) else tidy(restored(text)) for text in texts]
    values = [first.setdefault(_key(text), text) if text else None for text in written]
    if merged := [text for text, value in zip(written, values, strict=True) if text and text != value]:
        notes.append(f"In column {quoted(column.name)}, {names(merged)} joined a category that differs only in case.")
    return pd.Categorical(values).take(choice)


def _percent_notes(numbers: Numbers, columns: Sequence[Column]) -> list[str]:
    percentages = [column for column in columns if column.numbers is None and in_percent(column).any()]
    for column in percentages:
        bare = ~in_percent(column) & matches(column.cells, r".*[1-9].*")
        numbers.refuse(column, bare, "has no % sign, though others in its column do. Write them all alike")
    found = names(column.name for column in percentages)
    return [f"Percentages are read as fractions, 80% as 0.8, in {found}."] if percentages else []


def _gap_notes(numbers: Numbers, gaps: dict[Column, np.ndarray], coded: dict[Column, pd.Categorical]) -> list[str]:
    notes = [f"Each category of {names(c.name for c in coded)} is a feature of 0 and 1."] if coded else []
    uncoded = {column: gap for column, values in coded.items() if (gap := values.isna()).any()}
    for found, remedy in [(gaps, "gets its column's median"), (uncoded, "counts as none of the categories")]:
        if found:
            counts = listing([f"{gap.sum():,} in {quoted(column.name)}" for column, gap in found.items()])
            first = numbers.table.place(min(int(gap.argmax()) for gap in found.values()))
            notes.append(f"{WARNING}Each gap {remedy}: {counts}. The first is on {first}.")
    return notes


def _unseen_notes(coded: dict[Column, pd.Categorical], plan: Sequence[tuple[Column, str]]) -> list[str]:
    seen = {(column, _key(value)) for column, value in plan}
    unseen = [f"{c.name}={value}" for c in coded for value in coded[c].categories if (c, _key(value)) not in seen]
    return [f"{WARNING}A new category counts as none of the known ones: {names(unseen)}."] if unseen else []


def _feature_notes(X: pd.DataFrame) -> list[str]:
    """Notes on features that may be something else."""
    notes = []
    for position, (name, values) in enumerate(zip(X.columns, X.to_numpy().T, strict=True)):
        if are_distinct_and_whole(values) and ((np.diff(values) > 0).all() or (position == 0 and len(values) >= 30)):
            notes.append(f"Column {quoted(name)} is used as a feature, but it looks like an id: no value repeats.")
        if name.casefold() in (*EVERYTHING, "omega", "θ") and 0 <= values.min() <= values.max() <= 1:
            notes.append(f"Column {quoted(name)} is used as a feature. If it holds masses, give it that role.")
    if (dominant := dominant_feature(X.iloc[:: 1 + len(X) // _ROWS_FOR_VARIANCE])) is not None:
        notes.append(
            f"Column {quoted(dominant)} makes up nearly all of every distance, unless the features are scaled. "
            "If it is an id, leave it out."
        )
    return notes


def role_notes(roles: Mapping[Column, Role], warning: str = WARNING) -> list[str]:
    by_reason: dict[Role, list[str]] = {}
    for column, role in roles.items():
        if role.reason:
            by_reason.setdefault(role, []).append(column.name)
    notes = []
    for role, columns in by_reason.items():
        which = f"{'column' if len(columns) == 1 else 'each of the columns'} {names(columns)}"
        opening = {
            CLASS: f"The class column is taken to be {names(columns)}",
            FEATURE: f"Used {which} as a feature",
            ID: f"Used {which} as the id, and not as a feature",
        }.get(role.kind, f"Left out {which}")
        notes.append(f"{warning * role.is_doubtful}{opening}: {role.reason}.")
    return notes
