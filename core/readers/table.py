"""A table of features and labels, as a Dataset."""

import io
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import PurePath
from typing import IO, Any, Literal

import numpy as np
import pandas as pd

from ..belief.idm import as_prior
from ..data.dataset import WARNING, Dataset
from ..data.scaling import dominant_feature
from ..errors import InputError
from . import limits
from .cells import Column, Table
from .columns import one_hot
from .columns.answer_columns import HOW_TO_READ, holds_only_answers, looks_like_answers, names_answers
from .columns.classes import Classes, split_all
from .columns.labels import from_masses, from_sets, from_votes, true_classes
from .columns.numbers import LEAVE_OUT, Numbers, in_percent
from .columns.roles import CHOOSE, CLASS, FEATURE, IGNORE, MASS, TRUTH, VOTES, Role, assign, feature_notes
from .files import as_path, from_stream, load, only_table
from .foresight import foresee, require_plausible_classes
from .formats import scan
from .formats.columnar import from_frame
from .phrases import names, quoted

ASK_ENCODING = "choose its encoding (in Python, encoding=)"


def read_table(
    path: str | PathLike[str] | IO[str] | IO[bytes] | pd.DataFrame,
    label: str | None = None,
    *,
    roles: Mapping[str, str] | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    s: float = 2.0,
    encoding: str | None = None,
) -> Dataset:
    """Read a CSV, TSV, ARFF, KEEL, Excel or Parquet file. ``docs/data-formats.md`` has the rules and the limits.

    The labels are a class column, which may hold sets such as ``a|b``; or mass columns such as
    ``m(a|b)``; or vote counts such as ``votes(a)``. Class names are always text.

    Parameters
    ----------
    path : path, open file or DataFrame
        A file may be gzipped, or the only table in a zip.
    label : str, optional
        The class column; beside masses or votes, the true classes. By default it is the one called
        class, label, target or the like, and otherwise the last.
    roles : dict, optional
        For a column's name: "feature", "class", "true class", "ignore", "m(a|b)" or "votes(a)".
    sheet : str, optional
        The sheet of an Excel file; by default the first that holds rows of numbers.
    decimal : {".", ","}, optional
        The decimal mark, for a file that leaves open whether 1,234 is about one or about a thousand.
    s : float
        The IDM's number of imagined votes.
    encoding : str, optional
        That of a text file, such as "cp1251"; by default UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    Dataset
        Its ``notes`` list all that was left out or repaired.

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
    chosen = {**(roles or {}), **({} if label is None else {label: CLASS})}
    table = scan_source(path, sheet, encoding, chosen)
    if not chosen and holds_only_answers(table):
        raise InputError(f"{quoted(table.name)} holds one answer a row, and no features. {HOW_TO_READ}")
    try:
        return warn_of_notes(build(table, assign(table, chosen), decimal, s))
    except InputError as refusal:
        if chosen or not looks_like_answers(table):
            raise
        raise type(refusal)(f"{refusal} Are these annotators' answers? {HOW_TO_READ}") from None


def warn_of_notes(data: Dataset) -> Dataset:
    """The dataset, after its warnings have been issued at the line that called the public reader."""
    for note in data.notes:
        if note.startswith(WARNING):
            warnings.warn(note.removeprefix(WARNING), stacklevel=3)
    return data


def scan_source(
    source: Any, sheet: str | None = None, encoding: str | None = None, chosen: Mapping[str, str] | None = None
) -> Table:
    """The cells of a path, an open file or a DataFrame. Given the ``chosen`` roles, a large file may be refused.

    Without them, it is one of the tables that ``read_answers`` takes.
    """
    if isinstance(source, pd.DataFrame):
        if sheet is not None:
            raise InputError("Only an Excel file has sheets, and a DataFrame is not one.")
        return from_frame(source, chosen is None)
    if not isinstance(source, str | PathLike) and not hasattr(source, "read"):
        raise InputError(f"Expected a path, an open file or a DataFrame, not {type(source).__name__}.")
    file = only_table(from_stream(source) if hasattr(source, "read") else load(as_path(source)))
    if isinstance(source, io.TextIOBase):
        encoding = "utf-8"
    if chosen is not None and sheet is None and (foreseen := foresee(file, encoding, chosen)):
        raise InputError(foreseen.refusal)
    return scan(file, sheet, encoding, of_answers=chosen is None)


def build(table: Table, roles: dict[Column, Role], decimal: str | None = None, s: float = 2.0) -> Dataset:
    def having(*kinds: str) -> list[Column]:
        return [column for column, role in roles.items() if role.kind in kinds]

    s, notes = as_prior(s), [*encoding_note(table), *table.notes, *role_notes(roles)]
    limits.require_shape(len(table.lines))
    doubts = []
    if names_answers(table) or (looks_like_answers(table) and any(roles[column].reason for column in having(CLASS))):
        doubts = [f"{WARNING}Each row is read as an item of its own. Are these annotators' answers? {HOW_TO_READ}"]
    if one_hot.are_indicators(indicators := having(CLASS)):
        notes.append(f"The columns {names(c.name for c in indicators)} are read as one class each, marked by a 1.")
        roles = {column: role for column, role in roles.items() if role.kind != CLASS}
        roles[one_hot.joined(table, indicators)] = Role(CLASS)
    _require_one_source(having(CLASS), having(TRUTH), having(MASS), having(VOTES))
    require_plausible_classes(roles)
    numbers = Numbers(table, having(FEATURE, MASS, VOTES), decimal, notes)
    X, complete = read_features(numbers, having(FEATURE), roles)
    if not complete.all():
        roles = {replace(c, cells=c.cells.filter(complete)): role for c, role in roles.items() if role.kind != FEATURE}
        numbers.table = table = replace(table, lines=table.lines[complete])

    truth = next(iter(having(TRUTH)), None)
    if assigned := [(column, roles[column].subject) for column in having(MASS, VOTES)]:
        classes = Classes("the label columns")
        labels = from_masses(numbers, assigned, classes) if having(MASS) else from_votes(numbers, assigned, classes, s)
    else:
        [column] = having(CLASS) or having(TRUTH)
        classes = Classes(f"the class column {quoted(column.name)}")
        labels = from_sets(table, column, truth, classes, notes)
        if truth is None and all(len(parts or []) == 1 for parts in split_all(column.distinct.texts)):
            truth = column  # hard labels
    y = None if truth is None else true_classes(table, truth, classes, notes)
    notes = [*doubts, *warn_if_few(complete), *notes, *classes.notes(), *feature_notes(X), *dominance_note(X)]
    return Dataset(X, labels, y, PurePath(table.name).stem, tuple(notes))


def encoding_note(table: Table) -> list[str]:
    if table.assumed_encoding is None or table.assumed_encoding.lower().startswith(("utf-8", "ascii")):
        return []
    return [f"The file is not in UTF-8, and is read as {table.assumed_encoding}. If names look wrong, {ASK_ENCODING}."]


def dominance_note(X: pd.DataFrame) -> list[str]:
    dominant = dominant_feature(X)
    if dominant is None:
        return []
    return [
        f"Column {quoted(dominant)} makes up nearly all of every distance, unless the features are standardised. "
        "If it is an id, leave it out."
    ]


def warn_if_few(kept: np.ndarray) -> list[str]:
    """A warning if most rows are left out."""
    if 2 * kept.sum() >= len(kept):
        return []
    return [
        f"{WARNING}Only {kept.sum():,} of {len(kept):,} rows are kept, because the others lack a feature. "
        "Leave out the columns with many gaps to keep more rows."
    ]


def role_notes(roles: dict[Column, Role]) -> list[str]:
    by_reason: dict[Role, list[str]] = {}
    for column, role in roles.items():
        if role.reason:
            by_reason.setdefault(role, []).append(column.name)
    notes = []
    for role, columns in by_reason.items():
        which = f"{'column' if len(columns) == 1 else 'each of the columns'} {names(columns)}"
        openings = {IGNORE: f"Left out {which}", FEATURE: f"Used {which} as a feature"}
        notes.append(f"{openings.get(role.kind, f'The class column is taken to be {names(columns)}')}: {role.reason}.")
    return notes


def _require_one_source(labels: list[Column], truths: list[Column], masses: list[Column], votes: list[Column]) -> None:
    for columns, what in [(labels, "class"), (truths, "true class")]:
        if len(columns) > 1:
            raise InputError(f"Each of {names(c.name for c in columns)} could be the {what} column. {CHOOSE}")
    if masses and votes:
        raise InputError(
            f"The table has both mass columns and vote columns, and only one can give the labels. {CHOOSE}"
        )
    if not (labels or truths or masses or votes):
        raise InputError(f"No column gives the labels. {CHOOSE}")


def read_features(
    numbers: Numbers, columns: Sequence[Column], roles: dict[Column, Role]
) -> tuple[pd.DataFrame, np.ndarray]:
    """The rows that have every feature, and which those are."""
    if not columns:
        raise InputError(" ".join(["No column of numbers is left to serve as a feature.", *role_notes(roles)]))
    values = np.empty((len(numbers.table.lines), len(columns)), order="F")
    percentages = []
    for k, column in enumerate(columns):
        values[:, k] = numbers.read(column, LEAVE_OUT)
        if (percent := in_percent(column)).any():
            bare = ~percent & (np.abs(values[:, k]) > 0)
            numbers.refuse(column, bare, "has no % sign, though others in its column do. Write them all alike")
            percentages.append(column.name)
    if percentages:
        numbers.notes.append(f"Percentages are read as fractions, 80% as 0.8, in {names(percentages)}.")
    missing = np.isnan(values)
    complete = np.asarray(~missing.any(axis=1))
    gappy = names(columns[k].name for k in np.flatnonzero(missing.any(axis=0)).tolist())
    if not complete.any():
        raise InputError(f"Every row lacks a feature. Fill in or leave out {gappy}.")
    if not complete.all():
        numbers.notes.append(f"Left out {numbers.table.places(~complete)} with a missing value in {gappy}.")
        values = values[complete]
    return pd.DataFrame(values, columns=[column.name for column in columns], copy=False), complete
