"""A table of annotators' answers and a table of features, as a Dataset."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Real
from os import PathLike
from pathlib import PurePath
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd

from ..belief.checks import one_of
from ..crowd import FUSION_RULES, Answers, Fused, fuse_answers, krippendorff_alpha
from ..data.dataset import WARNING, Dataset, Recipe
from ..errors import InputError
from .answer_sets import given_classes, read_sets
from .cells import Column, Table
from .checks import Checked, add_checks
from .columns.answer_columns import (
    ANNOTATOR,
    ANSWER,
    ANSWER_ROWS,
    CERTAINTY,
    ITEM,
    LAYOUTS,
    answer_roles,
    chosen_in,
    names_answers,
    require_roles,
)
from .columns.column_names import names_id, part_of_answer
from .columns.numbers import ASK_DECIMAL, Numbers, in_percent
from .columns.roles import CATEGORY, FEATURE, IGNORE, TRUTH
from .formats import scan_source
from .ids import alike_notes, match
from .items import Items, feature_roles, no_match, read_ids, read_items
from .layouts import (
    REPEATS,
    AnswerRows,
    answer_rows,
    counted_answers,
    doubts_about_columns,
    is_among,
    one_annotator_a_row,
    without_wording,
)
from .phrases import counted, names, quoted
from .study import Study
from .table import encoding_note, warn_of_notes
from .truth import Truths, from_own_table, known_classes

Source: TypeAlias = str | PathLike[str] | IO[str] | IO[bytes] | pd.DataFrame
Roles: TypeAlias = Mapping[str, str] | Mapping[str, Mapping[str, str]]

_TABLES = ("answers", "features", "truth")


def read_answers(
    path: Source,
    features: Source | None = None,
    *,
    scale: float | None = None,
    rule: str = "average",
    roles: Roles | None = None,
    layout: str = "answer rows",
    separator: str | None = None,
    missing: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    repeats: str | None = None,
    truth: Source | pd.Series | None = None,
    checked: Checked | None = None,
    reliability: float | None = None,
    sheet: str | Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read annotators' answers, and fuse those about each item into one rich label.

    An answer puts its certainty on its set of classes, and the rest on all classes together. The tables
    are read as ``read_table`` reads one. ``docs/data-formats.md`` has the rules.

    Parameters
    ----------
    path : path, open file or DataFrame
        One answer a row, in columns called item, task or question; annotator or worker; answer or label; and
        optionally certainty and truth. An answer is a class, a set such as ``a|b``, or ``?`` for "I don't know".
    features : path, open file or DataFrame, optional
        One row an item: its id in a column called item, task or id, its features, and optionally its true class.
    scale : float, optional
        The highest certainty, by which each is divided; by default 1. Without that column, every answer is certain.
    rule : str, default "average"
        Any rule of ``combine``, or "learned", which learns how each annotator confuses the classes.
    roles : dict, optional
        For a column's name, in any of the tables: "item", "annotator", "answer", "certainty", "true class",
        "feature" or "ignore". Or one such dict for each of "answers", "features" and "truth".
    layout : {"answer rows", "item rows", "annotator rows"}
        What a row stands for. Item rows have a column an annotator, and annotator rows a column an item.
    separator : str, optional
        What stands between the classes of a set, besides ``|``.
    missing : list of str, optional
        The texts that mean no answer. In item or annotator rows an empty cell always does, and by default "NA".
        Unless this or ``classes`` is given, other answers such as "NA" or -1 are refused.
    classes : list of str, optional
        All the classes, in order; by default those that the answers and the true classes name.
    repeats : {"all", "last"}, optional
        Which answers count if an annotator answers an item several times. Copies and rare corrections need neither.
    truth : path, open file, DataFrame or Series, optional
        The true classes of some or all items: a table of item and truth, or a Series by item.
        They only score the labels. No rule learns from them.
    checked : path, open file, DataFrame, Series or dict, optional
        The classes that someone has checked: a table of item and class, or the classes by item. Each replaces its
        label, and teaches the learned rule. Checked rows never score a model.
    reliability : float, optional
        From 0 to 1. Every answer's certainty is multiplied by it.
    sheet : str or dict, optional
        The answers' sheet in an Excel file, or a dict with a sheet for any of "answers", "features" and "truth".
    encoding : str, optional
        That of the text files, such as "cp1251".

    Returns
    -------
    Dataset
        In the order of the features' rows. Without features, ``X`` has no columns, and its index lists the
        items in the order met. The ``notes`` name items with no answers, which get total ignorance, and answers
        with no features, which are left out.
        It also has ``items``, ``annotators``, ``confusions``, ``known`` and ``alpha``.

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
    sheets = sheet if isinstance(sheet, Mapping) else {"answers": sheet}
    for name in sheets:
        one_of(name, _TABLES, "table")
    if isinstance(truth, pd.Series):
        truth = pd.DataFrame({"item": truth.index, "truth": truth.array})
    if layout != ANSWER_ROWS:
        path = _with_named_index(path, layout.removesuffix(" rows") if layout in LAYOUTS else ITEM)
    table, described, truths = scan_source(path, sheets.get("answers"), encoding, of_answers=True), None, None
    if features is not None:
        with _about("features"):
            described = scan_source(
                _with_named_index(features, ITEM), sheets.get("features"), encoding, of_answers=True
            )
    if truth is not None:
        with _about("true classes"):
            truths = scan_source(_with_named_index(truth, ITEM), sheets.get("truth"), encoding, of_answers=True)
    said: dict[str, Any] = {"roles": roles, "layout": layout, "separator": separator, "missing": missing}
    said |= {"classes": classes, "repeats": repeats, "reliability": reliability}
    study = build(table, described, scale, rule, truth=truths, **said)
    read = add_checks(study.data, checked)
    return warn_of_notes(
        read if read.checked is None else replace(study.with_checks(read.checked).data, notes=read.notes)
    )


def _with_named_index(source: Source, role: str) -> Source:
    """A DataFrame whose ids can only be in an index without a name gets that name. Mere row numbers are no ids."""
    if not isinstance(source, pd.DataFrame):
        return source
    index = source.index
    if index.nlevels > 1 or index.name is not None or index.equals(pd.RangeIndex(len(index))):
        return source
    has_ids = any(part_of_answer(str(name)) == role or names_id(str(name)) for name in source.columns)
    return source if has_ids else source.rename_axis(role)


@contextmanager
def _about(table: str) -> Iterator[None]:
    """Refusals say which of the tables they mean."""
    try:
        yield
    except InputError as refused:
        message = str(refused).replace(ASK_DECIMAL, "Write it without a thousands mark, or with one more decimal")
        raise InputError(f"The {table} cannot be read. {message}") from None


def build(
    table: Table,
    features: Table | None = None,
    scale: float | None = None,
    rule: str = "average",
    *,
    truth: Table | None = None,
    roles: Roles | None = None,
    layout: str = ANSWER_ROWS,
    separator: str | None = None,
    missing: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    repeats: str | None = None,
    reliability: float | None = None,
) -> Study:
    """``read_answers`` for scanned tables. The dataset comes with the answers behind it."""
    one_of(rule, FUSION_RULES, "rule")
    one_of(layout, LAYOUTS, "layout")
    one_of("last" if repeats is None else repeats, REPEATS, "value of repeats")
    if scale is not None and (isinstance(scale, bool) or not isinstance(scale, Real) or not 0 < scale < np.inf):
        raise InputError(f"The scale is the highest certainty, a number above 0, not {scale!r}.")
    if not isinstance(separator, str | None):
        raise InputError(f"The separator is a text, such as “;”, not {separator!r}.")
    table = without_wording(table)
    of_answers, of_features, of_truth = _roles_by_table(roles, [table, features, truth], layout)
    assigned = answer_roles(table, of_answers, layout)
    require_roles(table, assigned, layout)
    if layout == ANSWER_ROWS:
        table = one_annotator_a_row(table, assigned, separator)
        assigned = dict(zip(table.columns, assigned.values(), strict=True))
    if features and not truth and _lists_only_truth(features, of_features):
        features, truth, of_truth = None, features, of_features
    with _about("features"):
        items = read_items(features, of_features) if features else None
    notes = [*encoding_note(table), *table.notes]
    frame, carried = given_classes(table, _texts(classes, "classes"))
    if unused := [column.name for column, role in assigned.items() if role == IGNORE and column not in carried]:
        notes.append(f"Left out {names(unused)} in the answers. To use a column, give it a role.")

    gaps = _texts(missing, "missing")
    if layout != ANSWER_ROWS:
        gaps = ["", *(["NA"] if missing is None and "NA" not in frame else filter(None, gaps))]
        notes += [] if frame else doubts_about_columns(assigned, separator, gaps)
    rows = answer_rows(table, assigned, layout, gaps, notes)
    notes += [*alike_notes(rows.items, "items"), *alike_notes(rows.annotators, "annotators")]
    notes += _rejection_notes(table)
    kept = counted_answers(rows, repeats, notes)
    ids = items.ids if items else rows.items
    places = _rows_of_features(rows, items, notes) if items else np.arange(len(ids))
    item = places[rows.item]
    kept &= item >= 0
    if len(silent := np.flatnonzero(np.bincount(item[kept], minlength=len(ids)) == 0)):
        notes.append(f"{WARNING}There are no answers for {_listed(ids, silent)}. The label is total ignorance.")

    sources = _truths_in_answers(table, assigned, places)
    if items and items.truth:
        sources.append(Truths(items.table, items.truth, np.arange(len(ids))))
    if truth:
        sources.append(from_own_table(truth, of_truth, ids, notes))
    sets = read_sets(rows, sources, frame, separator, gaps, missing is not None, notes)
    says_something = (sets.members.sum(axis=1) < len(sets.frame))[sets.answer]
    certainty = _certainties(rows.table, rows.certainty, scale, says_something, notes)
    answers = Answers(
        frame=sets.frame,
        items=ids,
        annotators=rows.annotators,
        item=item[kept],
        annotator=rows.annotator[kept],
        sets=sets.members,
        answer=sets.answer[kept],
        certainty=certainty[kept],
        known=known_classes(sets.truths, sets.classes, sets.frame, ids, notes),
    )
    fused = fuse_answers(answers, rule, reliability)
    data = _dataset(answers, fused, items, PurePath(table.name).stem, assigned, notes)
    return Study(data, answers, fused, rule, reliability)


def _dataset(
    answers: Answers, fused: Fused, items: Items | None, name: str, roles: Mapping[Column, str], notes: list[str]
) -> Dataset:
    index = pd.Index(answers.items, name=next((c.header for c in roles if roles[c] == ITEM), None) or ITEM)
    X = items.X if items else pd.DataFrame(index=index)
    if items:
        notes += [note if note.startswith(WARNING) else f"In the features: {note}" for note in items.notes]
    truths = np.array([*answers.frame, None], dtype=object)[answers.known]
    is_known = pd.notna(truths)
    known = pd.Series(truths[is_known], index[is_known], name="class", dtype=object)
    y = known.set_axis(X.index) if len(known) == len(X) else None
    try:
        alpha = krippendorff_alpha(answers)
    except InputError as refusal:
        alpha = None
        notes.append(f"The answers hold too many different sets to measure their agreement. {refusal}")
    notes = sorted([*notes, *fused.notes], key=lambda note: not note.startswith(WARNING))
    return Dataset(
        X,
        fused.labels,
        y,
        name,
        tuple(notes),
        items=list(answers.items),
        annotators=fused.annotators,
        confusions=fused.confusions,
        known=known,
        alpha=alpha,
        details=items.details if items else None,
        assumed=_assumed(roles) + (f" In the features: {items.assumed}" if items and items.assumed else ""),
        recipe=items.recipe if items else Recipe(),
    )


def _assumed(roles: Mapping[Column, str]) -> str:
    said = []
    for role in (ITEM, ANNOTATOR, ANSWER, CERTAINTY, TRUTH):
        if columns := [column.name for column in roles if roles[column] == role]:
            said.append(f"{role.capitalize()}: {counted(len(columns), 'column') if columns[1:] else columns[0]}.")
    return " ".join(said)


def _rejection_notes(table: Table) -> list[str]:
    """Mechanical Turk and Toloka also export the work that the requester rejected."""
    return [
        f"{WARNING}{quoted(column.name)} says “rejected” in {table.places(rejected)}. These answers count too."
        for column in table.columns
        if column.name.casefold().endswith("status") and (rejected := is_among(column, ["rejected"])).any()
    ]


def _roles_by_table(roles: Any, tables: list[Table | None], layout: str) -> list[Mapping[str, str]]:
    """The roles for the answers, the features and the true classes."""
    if not isinstance(roles := {} if roles is None else roles, Mapping):
        raise InputError(f"roles must be a dict from column names to roles, not {roles!r}.")
    if all(isinstance(own, Mapping) for own in roles.values()):
        for name, own in roles.items():
            one_of(name, _TABLES, "table")
            _require_columns(own, [tables[_TABLES.index(name)]])
        return [roles.get(name, {}) for name in _TABLES]
    _require_columns(roles, tables)
    answers, *others = filter(None, tables)
    shared = [name for name in roles if any(chosen_in(table, {name: IGNORE}) for table in others)]
    if answers.columns[0].header is None:  # “column 1” means that of the answers
        return [roles, *[{name: role for name, role in roles.items() if not chosen_in(answers, {name: role})}] * 2]
    # A role for another table's column does not take away the answers' only item, annotator or answer.
    lacking = {ITEM, ANNOTATOR, ANSWER} - set(answer_roles(answers, roles, layout).values())
    spared = [name for name in shared if part_of_answer(name) in lacking]
    return [{name: role for name, role in roles.items() if name not in spared}, roles, roles]


def _require_columns(roles: Mapping[str, str], tables: list[Table | None]) -> None:
    for name, role in roles.items():
        if not any(chosen_in(table, {name: role}) for table in tables if table):
            columns = dict.fromkeys(column.name for table in tables if table for column in table.columns)
            raise InputError(f"There is no column {quoted(name)}. The columns are {names(columns)}.")


def _lists_only_truth(table: Table, roles: Mapping[str, str]) -> bool:
    kinds = feature_roles(table, roles).values()
    return TRUTH in kinds and {FEATURE, CATEGORY}.isdisjoint(kinds) and not names_answers(table)


def _texts(values: Any, name: str) -> list[str]:
    if isinstance(values, str) and name == "missing":
        return [values]
    if isinstance(values, str) or not isinstance(values, Iterable | None):
        raise InputError(f"{name} must be a list of texts, not {values!r}.")
    return [] if values is None else [str(value) for value in values]


def _truths_in_answers(table: Table, roles: Mapping[Column, str], places: np.ndarray) -> list[Truths]:
    having = {role: column for column, role in roles.items()}
    if TRUTH not in having:
        return []
    return [Truths(table, having[TRUTH], places[read_ids(table, having[ITEM])[1]] if ITEM in having else places)]


def _certainties(
    table: Table, column: Column | None, scale: float | None, needed: np.ndarray, notes: list[str]
) -> np.ndarray:
    """Each answer's certainty, from 0 to 1. A percentage needs no scale."""
    if column is None or column.is_empty:
        if column or scale is not None:
            notes.append("The answers have no certainties, so each counts as fully certain.")
        return np.ones(len(table.lines))
    numbers, top = Numbers(table, [column], None, notes), 1.0 if scale is None else float(scale)
    with _about("certainties"):
        values = numbers.read(column)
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


def _rows_of_features(rows: AnswerRows, items: Items, notes: list[str]) -> np.ndarray:
    """The row of features for each item of the answers, or -1."""
    places = match(rows.items, items.ids, notes)
    if (places < 0).all():
        raise no_match(rows.items, items)
    if (lost := places[rows.item] < 0).any():
        notes.append(
            f"{WARNING}There are answers but no features for {_listed(rows.items, np.unique(rows.item[lost]))}. "
            f"That leaves out {rows.table.places(lost)} of the answers."
        )
    return places


def _listed(ids: list[str], chosen: np.ndarray) -> str:
    return f"{counted(len(chosen), 'item')} ({names(ids[k] for k in chosen)})"
