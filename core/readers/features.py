"""A table's rows as numbers: categories become 0/1 columns, and gaps get the median."""

from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
import pandas as pd

from ..belief.mass import Mass
from ..data.dataset import WARNING, Dataset, Recipe
from ..data.export import restored
from ..data.scaling import dominant_feature
from ..errors import InputError
from . import limits
from .cells import Column, Table, matches
from .columns.classes import EVERYTHING, tidy
from .columns.contents import are_distinct_and_whole, is_gap
from .columns.guesses import columns_like
from .columns.numbers import in_percent, read_numbers
from .columns.roles import ANSWER_PARTS, CATEGORY, CLASS, FEATURE, ID, IGNORE, ITEM, MASS, TEXT, TRUTH, VOTES, Role
from .phrases import counted, listing, names, quoted, warnings_first

_OTHER_ROLE = ", leave the column out, or make it a category (in Python, roles=)"
_MOST_CELLS = limits.BYTES // 2  # as many numbers as the largest file can hold
_ROWS_FOR_VARIANCE = 2000
_MOST_IN_BANNER = 5

Plan = Sequence[tuple[Column, str]]  # for each feature: its column, and its category if it has one


def with_features(table: Table, index: pd.Index, labels: Mass, like: Dataset | None = None) -> Dataset:
    """The labels beside the table's features. With ``like``, the columns, categories and medians are its own."""
    left_out = _role_notes(table, TEXT, IGNORE)
    table.notes += [*_role_notes(table, CLASS, FEATURE, ID), *left_out]
    if not table.having(FEATURE, CATEGORY):
        reasons = (note.removeprefix(WARNING) for note in _role_notes(table, CLASS, ID, TEXT, IGNORE))
        raise InputError(" ".join(["No column is left to serve as a feature.", *reasons]))
    coded = {column: _categories(table, column) for column in table.having(CATEGORY)}
    plan, titles = _plan(table, coded) if like is None else (columns_like(table, like), pd.DataFrame(like.X).columns)
    if len(plan) > limits.COLUMNS or len(plan) * len(index) > _MOST_CELLS:
        most = quoted(max(coded, key=lambda column: len(coded[column].categories), default=plan[0][0]).name)
        raise limits.TooLarge(f"With a column for each category, the table is too large. Leave out {most}.")

    values, gaps = np.empty((len(index), len(plan)), order="F"), dict[Column, np.ndarray]()
    for k, (column, value) in enumerate(plan):
        if column in coded:
            values[:, k] = coded[column].isin([own for own in coded[column].categories if _key(own) == _key(value)])
            continue
        values[:, k] = read_numbers(table, column, _OTHER_ROLE)
        if (gap := np.isnan(values[:, k])).any():
            given = values[~gap, k] if like is None else pd.DataFrame(like.X).iloc[:, k].dropna().to_numpy(float)
            if not len(given):
                raise InputError(f"Column {quoted(column.name)} holds no number. Fill it in, or leave it out.")
            values[gap, k], gaps[column] = np.median(given), gap
    X = pd.DataFrame(values, index, titles, copy=False)
    on_gaps = _gap_notes(table, gaps, coded)
    table.notes += [*_percent_notes(table), *on_gaps]
    table.notes += _feature_notes(X, coded) if like is None else _unseen_notes(coded, plan)

    shown = {column.name: _as_written(column) for column in table.having(TEXT, CATEGORY)}
    recipe = Recipe(
        next((column.name for column in table.having(ID, ITEM)), None),
        next((column.name for column in table.having(CLASS) or table.having(TRUTH)), None),
        {title: (column.name, value) for title, (column, value) in zip(titles, plan, strict=True) if value},
        has_own_truth=bool(table.having(TRUTH) and table.having(CLASS, MASS, VOTES)),
        summed_up=(*left_out, *on_gaps),
    )
    unused = [column for column in table.having(TEXT, IGNORE) if not (column.is_empty or column.is_stamp)]
    filled = [f"{counted(sum(map(np.count_nonzero, gaps.values())), 'gap')} filled."] if gaps else []
    return Dataset(
        X,
        labels,
        name=PurePath(table.name).stem,
        notes=warnings_first(table.notes),
        items=index.tolist(),
        details=pd.DataFrame(shown, index) if shown else None,
        assumed=" ".join([*roles_in_short(table), *_in_short("left out", unused), *filled]),
        recipe=recipe,
    )


def _plan(table: Table, coded: dict[Column, pd.Categorical]) -> tuple[Plan, pd.Index]:
    """With the features' names."""
    used = table.having(FEATURE, CATEGORY)
    plan = [(column, value) for column in used for value in (coded[column].categories if column in coded else [""])]
    titles = pd.Index([f"{column.name}={value}" if value else column.name for column, value in plan])
    if titles.has_duplicates:
        raise InputError(f"Two features would be called {quoted(titles[titles.duplicated()][0])}. Rename one.")
    return plan, titles


def roles_in_short(table: Table) -> list[str]:
    return [said for kind in (*ANSWER_PARTS, CLASS, TRUTH, ID) for said in _in_short(kind, table.having(kind))]


def _in_short(kind: str, columns: list[Column]) -> list[str]:
    listed = listing([quoted(column.name)[1:-1] for column in columns], _MOST_IN_BANNER)
    return [f"{kind.capitalize()}: {listed}."] if columns else []


def _as_written(column: Column) -> pd.api.extensions.ExtensionArray:
    is_guarded = matches(column.cells, "(?s)(.*[^a-z])?'.*").any()
    return (column.mapped(restored) if is_guarded else column).cells.to_pandas().array


def _key(value: str) -> str:
    return value.casefold() if len(value) > 2 else value  # “Aa” and “aa” are two codes


def _categories(table: Table, column: Column) -> pd.Categorical:
    """Spellings that differ only in case are one category, and a gap is none."""
    texts, choice = column.distinct
    first = dict[str, str]()
    written = [None if is_gap(text) else tidy(restored(text)) for text in texts]
    values = [first.setdefault(_key(text), text) if text else None for text in written]
    if merged := names(text for text, value in zip(written, values, strict=True) if text and text != value):
        table.notes.append(f"In column {quoted(column.name)}, {merged} joined a category that differs only in case.")
    return pd.Categorical(values).take(choice)


def _percent_notes(table: Table) -> list[str]:
    percentages = [column for column in table.having(FEATURE) if in_percent(column).any()]
    for column in percentages:
        bare = ~in_percent(column) & matches(column.cells, r".*[1-9].*")
        table.refuse(column, bare, "has no % sign, though others in its column do. Write them all alike")
    found = names(column.name for column in percentages)
    return [f"Percentages are read as fractions, 80% as 0.8, in {found}."] if percentages else []


def _gap_notes(table: Table, gaps: dict[Column, np.ndarray], coded: dict[Column, pd.Categorical]) -> list[str]:
    notes, uncoded = [], {column: gap for column, values in coded.items() if (gap := values.isna()).any()}
    for found, remedy in [(gaps, "gets its column's median"), (uncoded, "counts as none of the categories")]:
        if found:
            counts = listing([f"{gap.sum():,} in {quoted(column.name)}" for column, gap in found.items()])
            first = table.place(min(gap.argmax() for gap in found.values()))
            notes.append(f"{WARNING}Each gap {remedy}: {counts}. The first is on {first}.")
    return notes


def _unseen_notes(coded: dict[Column, pd.Categorical], plan: Plan) -> list[str]:
    seen = {(column, _key(value)) for column, value in plan}
    unseen = [f"{c.name}={value}" for c in coded for value in coded[c].categories if (c, _key(value)) not in seen]
    return [f"{WARNING}A new category counts as none of the known ones: {names(unseen)}."] if unseen else []


def _feature_notes(X: pd.DataFrame, coded: dict[Column, pd.Categorical]) -> list[str]:
    """Notes on features that were made, or that may be something else."""
    notes = [f"Each category of {names(c.name for c in coded)} is a feature of 0 and 1."] if coded else []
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


def _role_notes(table: Table, *kinds: str) -> list[str]:
    by_reason: dict[Role, list[str]] = {}
    for column in table.having(*kinds):
        if table.roles[column].reason:
            by_reason.setdefault(table.roles[column], []).append(column.name)
    notes = []
    for role, columns in by_reason.items():
        which = f"{'column' if len(columns) == 1 else 'each of the columns'} {names(columns)}"
        opening = {
            CLASS: f"The class column is taken to be {names(columns)}",
            FEATURE: f"Used {which} as a feature",
            ID: f"Used {which} as the id, and not as a feature",
        }.get(role.kind, f"Left out {which}")
        notes.append(f"{WARNING * role.is_doubtful}{opening}: {role.reason}.")
    return notes
