"""A table of features and labels, as a Dataset."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from os import PathLike
from pathlib import PurePath
from typing import IO, Literal

import numpy as np
import pandas as pd

from ..belief.idm import as_prior
from ..belief.mass import Mass
from ..data.dataset import WARNING, Dataset
from ..errors import InputError
from . import limits
from .cells import Column, Table
from .checks import Checked, add_checks
from .columns import one_hot
from .columns.answer_columns import HOW_TO_READ, holds_only_answers, looks_like_answers, names_answers
from .columns.classes import Classes, split_all, tidy
from .columns.labels import from_masses, from_sets, from_votes, true_classes, without_gaps
from .columns.numbers import Numbers
from .columns.roles import (
    CATEGORY,
    CHOOSE,
    CLASS,
    FEATURE,
    ID,
    MASS,
    TRUTH,
    VOTES,
    Role,
    WhichClass,
    assign,
    candidates,
    having,
)
from .features import read_features, role_notes, row_index
from .formats import scan_source
from .phrases import names, quoted

_FEWEST_TO_GIVE_AWAY = 50  # rows, among which no category matches the class by chance
ASK_ENCODING = "choose its encoding (in Python, encoding=)"


def read_table(
    path: str | PathLike[str] | IO[str] | IO[bytes] | pd.DataFrame,
    label: str | None = None,
    *,
    roles: Mapping[str, str] | None = None,
    like: Dataset | None = None,
    checked: Checked | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    s: float = 2.0,
    encoding: str | None = None,
) -> Dataset:
    """Read a CSV, TSV, ARFF, KEEL, Excel, Parquet or JSON file. ``docs/data-formats.md`` has the rules and limits.

    The labels are a class column, which may hold sets such as ``a|b``; or mass columns such as
    ``m(a|b)``; or vote counts such as ``votes(a)``. Class names are always text. A text column of few values
    becomes 0/1 features such as ``soil=clay``, and a gap gets its column's median.

    Parameters
    ----------
    path : path, open file or DataFrame
        A file may be gzipped, or the only table in a zip.
    label : str, optional
        The class column; beside masses or votes, the true classes. By default it is the one called
        class, label, target or the like, the only one that could be, or the last of a file without a header.
    roles : dict, optional
        For a column's name: "feature", "category", "text", "id", "class", "true class", "ignore", "m(a|b)"
        or "votes(a)".
    like : Dataset, optional
        Read new rows with the features, categories and medians of this dataset. They need no class.
    checked : path, open file, DataFrame, Series or dict, optional
        The classes that someone has checked: a table of item and class, or the classes by item. Each replaces its
        label. Checked rows never score a model.
    sheet : str, optional
        The sheet of an Excel file; by default the first that holds rows of numbers.
    decimal : {".", ","}, optional
        The decimal mark, for a file that leaves open whether 1,234 is about one or about a thousand.
    s : float
        The IDM's number of imagined votes.
    encoding : str, optional
        That of a text file, such as "cp1251"; by default UTF-8, or else a guess, with a warning.

    Returns
    -------
    Dataset
        ``X`` and ``y`` are indexed by its ``items``. Its ``notes`` list all that was left out or repaired.

    Examples
    --------
    >>> from io import StringIO
    >>> data = read_table(StringIO("weight,class\\n150,apple\\n170,pear\\n160,apple|pear"))
    >>> data.labels[2]
    Mass({apple, pear}: 1)
    """
    if not isinstance(roles, Mapping | None):
        raise InputError(f"roles must be a dict from column names to roles, not {roles!r}.")
    if not isinstance(label, str | int | np.integer | None):
        raise InputError(f"label must be the name of one column, not {type(label).__name__}.")
    if not isinstance(like, Dataset | None):
        raise InputError(f"like must be a Dataset, as read_table returns, not {type(like).__name__}.")
    if isinstance(path, pd.DataFrame) and path.index.name is None and path.index.inferred_type == "string":
        path = path.rename_axis("index")
    chosen = {**(roles or {}), **({} if label is None else {label: CLASS})}
    table = scan_source(path, sheet, encoding)
    if not chosen and holds_only_answers(table):
        raise InputError(f"{quoted(table.name)} holds one answer a row, and no features. {HOW_TO_READ}")
    try:
        data = build(table, assign(table, chosen, like), decimal, s, like)
    except InputError as refusal:
        if not chosen and like is None and (looks_like_answers(table) or _has_only_text(table)):
            refusal.args = (f"{refusal} Are these annotators' answers? {HOW_TO_READ}",)
        raise
    return warn_of_notes(add_checks(data, checked))


def _has_only_text(table: Table) -> bool:
    return not any(column.is_numeric for column in table.columns)


def warn_of_notes(data: Dataset) -> Dataset:
    """The dataset, after its warnings have been issued at the line that called the public reader."""
    for note in data.notes:
        if note.startswith(WARNING):
            warnings.warn(note.removeprefix(WARNING), stacklevel=3)
    return data


def warnings_first(notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(notes, key=lambda note: not note.startswith(WARNING)))


def build(
    table: Table, roles: dict[Column, Role], decimal: str | None = None, s: float = 2.0, like: Dataset | None = None
) -> Dataset:
    """``read_table`` for a scanned table, with the roles that ``assign`` gave for the same ``like``."""
    s, notes = as_prior(s), [*encoding_note(table), *table.notes, *role_notes(roles)]
    limits.require_shape(len(table.lines))
    may_be_answers = looks_like_answers(table) or (len(roles) == 3 and _has_only_text(table))
    if names_answers(table) or (may_be_answers and any(roles[c].reason for c in having(roles, CLASS))):
        notes.insert(
            0, f"{WARNING}Each row is read as an item of its own. Are these annotators' answers? {HOW_TO_READ}"
        )
    if one_hot.are_indicators(indicators := having(roles, CLASS)):
        notes.append(f"The columns {names(c.name for c in indicators)} are read as one class each, marked by a 1.")
        roles = {column: role for column, role in roles.items() if role.kind != CLASS}
        roles[one_hot.joined(table, indicators)] = Role(CLASS)
    _require_one_source(roles, needs_labels=like is None)
    numbers = Numbers(table, having(roles, FEATURE, MASS, VOTES), decimal, notes)
    labels, truths = _labels(numbers, roles, s, () if like is None else like.labels.frame)
    if like is not None:
        labels, truths = _in_frame(like.labels.frame, labels, truths, notes)
    index = row_index(numbers, *having(roles, ID))
    X, details, recipe, assumed = read_features(numbers, roles, index, like)
    y, known = pd.Series(truths, index, name="class", dtype=object), None
    if (unknown := np.equal(truths, np.array(None))).any() and not unknown.all():
        known = y[~unknown]
        notes.append(f"The true class is not known in {table.places(unknown)}.")
    return Dataset(
        X,
        labels,
        None if unknown.any() else y,
        PurePath(table.name).stem,
        warnings_first([*notes, *_copies_of_class(roles)]),
        items=index.tolist(),
        known=known,
        details=details,
        assumed=assumed,
        recipe=recipe,
    )


def _labels(
    numbers: Numbers, roles: dict[Column, Role], s: float, earlier: Iterable[Hashable]
) -> tuple[Mass, np.ndarray]:
    """The labels, and each row's true class or None. The ``earlier`` classes keep their spelling."""
    table, frame, truth = numbers.table, [*map(str, earlier)], next(iter(having(roles, TRUTH)), None)
    if assigned := [(column, roles[column].subject) for column in having(roles, MASS, VOTES)]:
        classes = Classes("the label columns", frame)
        has_masses = having(roles, MASS)
        labels = from_masses(numbers, assigned, classes) if has_masses else from_votes(numbers, assigned, classes, s)
    elif column := next(iter(having(roles, CLASS)), truth):
        classes = Classes(f"the class column {quoted(column.name)}", frame)
        column = without_gaps(column, classes) if frame else column
        labels = from_sets(table, column, truth, classes, numbers.notes)
        if truth is None and all(len(parts or []) <= 1 for parts in split_all(column.distinct.texts)):
            truth = column  # hard labels
    else:
        return Mass(frame, [frame], np.ones((len(table.lines), 1))), np.full(len(table.lines), None)
    truths = np.full(len(table.lines), None) if truth is None else true_classes(table, truth, classes)
    numbers.notes += classes.notes()
    return labels, truths


def _in_frame(frame: Iterable[Hashable], labels: Mass, truths: np.ndarray, notes: list[str]) -> tuple[Mass, np.ndarray]:
    """The labels and true classes of new rows, with the earlier classes first, and numbers as numbers."""
    called: dict[Hashable, Hashable] = {tidy(str(name)): name for name in frame}
    if new := [name for name in labels.frame if tidy(str(name)) not in called]:
        notes.append(f"{WARNING}The earlier rows do not have these classes: {names(new)}.")
    called |= {name: name for name in new}
    sets = [[called[tidy(str(name))] for name in focal] for focal in labels.focal_sets]
    return Mass([*called.values()], sets, labels.values), np.array([*map(called.get, truths)], dtype=object)


def _copies_of_class(roles: dict[Column, Role]) -> list[str]:
    copies = [
        column.name
        for source in having(roles, CLASS, TRUTH)
        for column in having(roles, CATEGORY)
        if len(column.kinds) >= _FEWEST_TO_GIVE_AWAY and np.array_equal(column.distinct.choice, source.distinct.choice)
    ]
    return [f"{WARNING}{names(copies)} may be the class under other names. If so, leave it out."] if copies else []


def encoding_note(table: Table) -> list[str]:
    """Any encoding but Unicode's is a guess, so the note shows a name as it was read."""
    encoding = table.assumed_encoding
    if encoding is None or encoding.lower().startswith(("utf-8", "ascii")):
        return []
    note = f"The file is not in UTF-8, and is read as {encoding}."
    if encoding.lower().startswith("utf"):
        return [note]
    cells = (text for column in table.columns if not column.is_numeric for text in column.distinct.texts)
    example = next((text for text in chain((c.name for c in table.columns), cells) if not text.isascii()), None)
    return [f"{WARNING}{note} If {quoted(example) if example else 'a name'} looks wrong, {ASK_ENCODING}."]


def _require_one_source(roles: dict[Column, Role], needs_labels: bool) -> None:
    for kind in (CLASS, TRUTH, ID):
        if len(columns := [column.name for column in having(roles, kind)]) > 1:
            message = f"Each of {names(columns)} could be the {kind} column. {CHOOSE}"
            raise WhichClass(message, columns) if kind == CLASS else InputError(message)
    if having(roles, MASS) and having(roles, VOTES):
        raise InputError(
            f"The table has both mass columns and vote columns, and only one can give the labels. {CHOOSE}"
        )
    if needs_labels and not having(roles, CLASS, TRUTH, MASS, VOTES):
        found = [column.name for column in candidates([c for c in roles if roles[c].reason != "as asked"])]
        which = f"It could be {names(found)}" if found else "The columns hold measurements, ids or free text"
        raise WhichClass(
            f"Which column is the class? None is called class, label or target. {which}. Choose it (in Python, "
            "label=). New rows that have no class are read like an earlier table (in Python, like=).",
            found,
        )
