"""A table of features and labels, as a Dataset."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from ..belief.idm import as_prior
from ..belief.mass import Mass, categorical
from ..data.dataset import WARNING, Dataset
from ..errors import InputError
from .cells import Table
from .checks import Checked, add_checks
from .columns import guesses, one_hot
from .columns.answer_columns import holds_only_answers, looks_like_answers, names_answers
from .columns.classes import Classes, split_all, tidy
from .columns.labels import from_masses, from_votes, named_sets, true_classes, without_gaps
from .columns.roles import CATEGORY, CLASS, MASS, TRUTH, UNWANTED, VOTES
from .features import with_features
from .formats import Source, scan
from .ids import row_index
from .phrases import names, quoted, warn_of_notes

_FEWEST_TO_GIVE_AWAY = 50  # rows, among which no category matches the class by chance
_CHOOSE = "Choose the columns' roles (in Python, label= or roles=)."
_HOW_TO_READ = "Read it with read_answers, or as answers on Your data."
_ASK_ANSWERS = f"Are these annotators' answers? {_HOW_TO_READ}"


class WhichClass(InputError):
    """The class column has to be named. The likeliest of the ``candidates`` comes first."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


def read_table(
    path: Source,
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
    table = scan(path, sheet, encoding)
    if not chosen and holds_only_answers(table):
        raise InputError(f"{quoted(table.name)} holds one answer a row, and no features. {_HOW_TO_READ}")
    try:
        data = build(guesses.assign(table, chosen, like), decimal, s, like)
    except InputError as refusal:
        if not chosen and like is None and may_be_answers(table):
            refusal.args = (f"{refusal} {_ASK_ANSWERS}",)
        raise
    return warn_of_notes(add_checks(data, checked))


def may_be_answers(table: Table) -> bool:
    return looks_like_answers(table) or not table.has_numbers


def build(table: Table, decimal: str | None = None, s: float = 2.0, like: Dataset | None = None) -> Dataset:
    """``read_table`` for a table with the roles that ``assign`` gave for the same ``like``."""
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark is “.” or “,”, not {decimal!r}.")
    table.decimal, is_guessed = decimal, any(table.roles[column].reason for column in table.having(CLASS))
    has_their_shape = looks_like_answers(table) or (len(table.columns) == 3 and not table.has_numbers)
    if names_answers(table) or (is_guessed and has_their_shape):
        table.notes.insert(0, f"{WARNING}Each row is read as an item of its own. {_ASK_ANSWERS}")
    one_hot.join(table)
    _require_one_source(table, needs_labels=like is None)
    labels, truths = _labels(table, as_prior(s), () if like is None else like.labels.frame)
    if like is not None:
        labels, truths = _in_frame(like.labels.frame, labels, truths, table.notes)
    y = pd.Series(truths, row_index(table), name="class", dtype=object)
    unknown = pd.isna(truths)
    if is_partly_known := unknown.any() and not unknown.all():
        table.notes.append(f"The true class is not known in {table.places(unknown)}.")
    table.notes += _copies_of_class(table)
    data = with_features(table, y.index, labels, like)
    return replace(data, y=None if unknown.any() else y, known=y[~unknown] if is_partly_known else None)


def _labels(table: Table, s: float, earlier: Iterable[Hashable]) -> tuple[Mass, np.ndarray]:
    """The labels, and each row's true class or None. The ``earlier`` classes keep their spelling."""
    frame, truth, unknown = [*map(str, earlier)], table.one(TRUTH), np.full(len(table.lines), None)
    if table.having(MASS, VOTES):
        classes = Classes("the label columns", frame)
        labels = from_masses(table, classes) if table.having(MASS) else from_votes(table, classes, s)
    elif column := table.one(CLASS) or truth:
        classes = Classes(f"the class column {quoted(column.name)}", frame)
        column = without_gaps(column, classes) if frame else column
        labels = categorical(*named_sets(table, column, table.having(TRUTH), classes))
        if truth is None and all(len(parts or []) <= 1 for parts in split_all(column.distinct.texts)):
            truth = column  # hard labels
    else:
        return Mass(frame, [frame], np.ones((len(table.lines), 1))), unknown
    truths = true_classes(table, truth, classes) if truth else unknown
    table.notes += classes.notes()
    return labels, truths


def _in_frame(frame: Iterable[Hashable], labels: Mass, truths: np.ndarray, notes: list[str]) -> tuple[Mass, np.ndarray]:
    """The labels and true classes of new rows, with the earlier classes first, and numbers as numbers."""
    called: dict[Hashable, Hashable] = {tidy(str(name)): name for name in frame}
    if new := [name for name in labels.frame if tidy(str(name)) not in called]:
        notes.append(f"{WARNING}The earlier rows do not have these classes: {names(new)}.")
    called |= {name: name for name in new}
    sets = [[called[tidy(str(name))] for name in focal] for focal in labels.focal_sets]
    return Mass([*called.values()], sets, labels.values), np.array([*map(called.get, truths)], dtype=object)


def _copies_of_class(table: Table) -> list[str]:
    copies = [
        column.name
        for source in table.having(CLASS, TRUTH)
        for column in table.having(CATEGORY)
        if column.size >= _FEWEST_TO_GIVE_AWAY and np.array_equal(column.distinct.choice, source.distinct.choice)
    ]
    return [f"{WARNING}{names(copies)} may be the class under other names. If so, leave it out."] if copies else []


def _require_one_source(table: Table, needs_labels: bool) -> None:
    if len(found := [column.name for column in table.having(CLASS)]) > 1:
        raise WhichClass(f"Each of {names(found)} could be the class column. {_CHOOSE}", found)
    if table.having(MASS) and table.having(VOTES):
        raise InputError(f"The table has both mass columns and vote columns, and only one can give labels. {_CHOOSE}")
    if needs_labels and not table.having(CLASS, TRUTH, MASS, VOTES):
        found = [column.name for column in guesses.candidates(table.columns) if table.roles[column] != UNWANTED]
        which = f"It could be {names(found)}" if found else "The columns hold measurements, ids or free text"
        raise WhichClass(
            f"Which column is the class? None is called class, label or target. {which}. Choose it (in Python, "
            "label=). New rows that have no class are read like an earlier table (in Python, like=).",
            found,
        )
