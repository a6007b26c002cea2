"""A table of annotators' answers and a table of features, as a Dataset."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from pathlib import PurePath
from typing import IO

import numpy as np
import pandas as pd

from ...belief.checks import one_of
from ...belief.combination import RULES
from ...belief.fusion import fuse, in_total_conflict
from ...belief.mass import Mass
from ...errors import InputError
from ..dataset import WARNING, Dataset
from .answer_columns import answer_columns
from .cells import Column, Table
from .classes import Classes
from .headers import names_id, part_of_answer
from .items import Items, alike_notes, match, no_match, read_ids, read_items
from .labels import from_sets, true_classes
from .numbers import ASK_DECIMAL, Numbers, in_percent
from .phrases import counted, names, quoted
from .table import ASK_ENCODING, encoding_note, scan_source

_UNDEFINED_IN_TOTAL_CONFLICT = ("dempster", "conjunctive")


@dataclass(frozen=True, eq=False)
class Answers:
    """The answers behind a dataset. ``masses`` and the arrays have one row an answer."""

    items: list[str]  # one for each row of the dataset
    annotators: list[str]
    item: np.ndarray  # a place in ``items``
    annotator: np.ndarray  # a place in ``annotators``
    masses: Mass


def read_answers(
    path: str | PathLike[str] | IO[str] | IO[bytes] | pd.DataFrame,
    features: str | PathLike[str] | IO[str] | IO[bytes] | pd.DataFrame | None = None,
    *,
    scale: float | None = None,
    rule: str = "average",
) -> Dataset:
    """Read annotators' answers, and fuse those about each item into one rich label.

    An answer puts its certainty on its set of classes, and the rest on all classes together. Both tables
    are read as ``read_table`` reads one. ``docs/data-formats.md`` has the rules.

    Parameters
    ----------
    path : path, open file or DataFrame
        One answer a row, in columns called item or task, annotator or worker, answer or label, and
        optionally certainty. An answer is a class, or a set such as ``a|b``.
    features : path, open file or DataFrame, optional
        One row an item: its id in a column called item, task or id, its features, and optionally its true class.
    scale : float, optional
        The highest certainty, by which each is divided; by default 1. Without that column, every answer is certain.
    rule : str, default "average"
        Any rule of ``combine``.

    Returns
    -------
    Dataset
        In the order of the features' rows. Without features, ``X`` has no columns, and its index lists the
        items in the order met. The ``notes`` name items with no answers, which get total ignorance, answers
        with no features, which are left out, and repeated answers, of which the last counts.

    Raises
    ------
    InputError
        If a certainty is above the scale, or if total conflict leaves an item without a label under the rule.

    Examples
    --------
    >>> from io import StringIO
    >>> answers = StringIO("item,annotator,answer,certainty\\n1,Ann,cat,5\\n1,Bo,dog,3\\n2,Ann,dog,4")
    >>> read_answers(answers, StringIO("item,weight\\n1,4.5\\n2,21"), scale=5).labels[0].pignistic()
    array([0.6, 0.4])
    """
    table = scan_source(path)
    if features is None:
        return build(table, None, scale, rule)[0]
    if isinstance(features, pd.DataFrame) and not _names_items(features):
        features = features.rename_axis("item")
    with about_features():
        described = scan_source(features)
    return build(table, described, scale, rule)[0]


def _names_items(features: pd.DataFrame) -> bool:
    """False if the ids can only be in an index without a name. Mere row numbers are no ids."""
    index = features.index
    if index.nlevels > 1 or index.name is not None or index.equals(pd.RangeIndex(len(index))):
        return True
    return any(part_of_answer(str(name)) == "item" or names_id(str(name)) for name in features.columns)


@contextmanager
def about_features() -> Iterator[None]:
    """Refusals say which of the two tables they mean."""
    try:
        yield
    except InputError as refusal:
        raise InputError(f"The features cannot be read. {_without_options(str(refusal))}") from None


def _without_options(message: str) -> str:
    """Advice that needs none of the arguments that only ``read_table`` has."""
    message = message.replace(ASK_DECIMAL, "Write it without a thousands mark, or with one more decimal")
    return message.replace(ASK_ENCODING, "save it as UTF-8")


def build(table: Table, features: Table | None, scale: float | None, rule: str) -> tuple[Dataset, Answers]:
    one_of(rule, RULES, "rule")
    if scale is not None and (isinstance(scale, bool) or not isinstance(scale, Real) or not 0 < scale < np.inf):
        raise InputError(f"The scale is the highest certainty, a number above 0, not {scale!r}.")
    columns = answer_columns(table)
    with about_features():
        items = None if features is None else read_items(features)
    notes = [*encoding_note(table), *table.notes]
    if unused := [column.name for column in table.columns if column not in columns]:
        notes.append(f"Left out {names(unused)} in the answers: only item, annotator, answer and certainty count.")

    classes = Classes(f"the column {quoted(columns.answer.name)}")
    claims = from_sets(table, columns.answer, items.truth if items else None, classes, notes)
    says_something = claims.intervals()[1].min(axis=1) == 0
    masses = claims.discount(1 - _certainties(table, columns.certainty, scale, says_something, notes))
    asked, item = read_ids(table, columns.item)
    annotators, annotator = read_ids(table, columns.annotator)
    notes += [*alike_notes(asked, "items"), *alike_notes(annotators, "annotators")]
    kept = _last_answers(table, asked, item, annotator, notes)
    if items:
        item = _rows_of_features(table, asked, item, items, notes)
        kept &= item >= 0
    answers = Answers(items.ids if items else asked, annotators, item[kept], annotator[kept], masses[kept])
    labels = _fused(answers, rule, notes)

    X, y = pd.DataFrame(index=pd.Index(asked, name="item")), None
    if items:
        X = items.X
        y = true_classes(items.table, items.truth, classes, items.notes) if items.truth else None
        notes += [note if note.startswith(WARNING) else f"In the features: {note}" for note in items.notes]
    notes = sorted(map(_without_options, [*notes, *classes.notes()]), key=lambda note: not note.startswith(WARNING))
    return Dataset(X, labels, y, PurePath(table.name).stem, tuple(notes)), answers


def _certainties(
    table: Table, column: Column | None, scale: float | None, needed: np.ndarray, notes: list[str]
) -> np.ndarray:
    """Each answer's certainty, from 0 to 1. A percentage needs no scale."""
    if column is None or column.is_empty:
        if column or scale is not None:
            notes.append("The answers have no certainties, so each counts as fully certain.")
        return np.ones(len(table.lines))
    numbers, top = Numbers(table, [column], None, notes), 1.0 if scale is None else float(scale)
    try:
        values = numbers.read(column)
    except InputError as refusal:
        raise InputError(_without_options(str(refusal))) from None
    numbers.refuse(column, np.isnan(values) & needed, "gives no certainty, though other answers have one. Fill it in")
    values, percent = np.nan_to_num(values), in_percent(column)
    numbers.refuse(column, values < 0, "is a negative certainty")
    numbers.refuse(column, percent & (values > 1), "is a certainty above 100%")
    numbers.refuse(
        column,
        values > np.where(percent, 1, top),
        f"is above the scale, which ends at {top:g}. The highest certainty here is {values.max():g}. "
        "Correct the cell, or choose the scale (in Python, scale=)",
    )
    if top > 1 and values.max() <= 1 and not percent.any():
        notes.append(f"No certainty is above 1, yet each is divided by the scale, {top:g}.")
    return np.where(percent, values, values / top)


def _last_answers(
    table: Table, asked: list[str], item: np.ndarray, annotator: np.ndarray, notes: list[str]
) -> np.ndarray:
    """Which rows are their annotator's last answer about their item."""
    earlier = pd.DataFrame({"item": item, "annotator": annotator}).duplicated(keep="last").to_numpy()
    if earlier.any():
        notes.append(
            f"An annotator's answer is repeated for {_listed(asked, pd.unique(item[earlier]))}. "
            f"The last answer counts, which leaves out {table.places(earlier)}."
        )
    return ~earlier


def _rows_of_features(table: Table, asked: list[str], item: np.ndarray, items: Items, notes: list[str]) -> np.ndarray:
    """The row of features that each answer is about, or -1."""
    places = match(asked, items.ids, notes)
    if (places < 0).all():
        raise no_match(asked, items)
    rows = places[item]
    if (rows < 0).any():
        notes.append(
            f"{WARNING}There are answers but no features for {_listed(asked, np.flatnonzero(places < 0))}. "
            f"That leaves out {table.places(rows < 0)} of the answers."
        )
    if len(silent := np.setdiff1d(np.arange(len(items.ids)), places)):
        notes.append(f"{WARNING}There are no answers for {_listed(items.ids, silent)}. The label is total ignorance.")
    return rows


def _fused(answers: Answers, rule: str, notes: list[str]) -> Mass:
    n_items = len(answers.items)
    if len(clashing := np.flatnonzero(in_total_conflict(answers.masses, answers.item, n_items))):
        conflict = (
            f"The answers are in total conflict for {_listed(answers.items, clashing)}. "
            "Fully certain answers rule out every class there"
        )
        if rule in _UNDEFINED_IN_TOTAL_CONFLICT:
            raise InputError(
                f"{conflict}, so the rule “{rule}” gives no label. "
                "Choose another rule, or a larger scale, under which no answer is fully certain."
            )
        notes.append(f"{conflict}.")
    if RULES[rule].needs_doubt:
        certain = np.unique(answers.item[answers.masses.commonality(answers.masses.frame) == 0])
        if len(certain):
            raise InputError(
                f"The rule “{rule}” needs some doubt in every answer, and {_listed(answers.items, certain)} got a "
                "fully certain one. Choose another rule, or a larger scale."
            )
    try:
        return fuse(answers.masses, answers.item, n_items, rule)
    except InputError as refusal:
        raise InputError(f"The answers cannot be fused by the rule “{rule}”. {refusal}") from None


def _listed(ids: list[str], chosen: np.ndarray) -> str:
    return f"{counted(len(chosen), 'item')} ({names(ids[k] for k in chosen)})"
