"""A table of annotators' answers and a table of features, as a Dataset."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Real
from pathlib import PurePath
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..belief.checks import one_of
from ..crowd import FUSION_RULES, Answers, Fused, fuse_answers, krippendorff_alpha
from ..data.dataset import WARNING, Dataset
from ..data.export import MADE_WITH
from ..errors import InputError
from . import items, layouts
from .answer_sets import given_classes, read_sets
from .cells import Column, Table
from .checks import Checked, add_checks
from .columns.answer_columns import ANSWER_ROWS, ROW_ROLES, answer_roles, feature_roles, require_roles
from .columns.numbers import in_percent, read_numbers
from .columns.roles import ANNOTATOR, ANSWER, ID, IGNORE, ITEM, TRUTH, suggests
from .features import roles_in_short, with_features
from .formats import Source, scan
from .ids import match, read_ids
from .phrases import counted, names, notes_in, quoted, warn_of_notes, warnings_first
from .study import Study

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
    if layout in ROW_ROLES:
        path = _with_named_index(path, ROW_ROLES[layout])
    tables = {"answers": scan(path, sheets.get("answers"), encoding, of_answers=True)}
    for name, source in [("features", features), ("truth", truth)]:
        if source is not None:
            with _about("true classes" if name == "truth" else name):
                tables[name] = scan(_with_named_index(source, ITEM), sheets.get(name), encoding, of_answers=True)
    study = build(tables, roles, layout, separator, missing, classes, repeats, scale, rule, reliability)
    data = add_checks(study.data, checked)
    if data.checked is not None:
        data = replace(study.with_checks(data.checked).data, notes=data.notes)
    return warn_of_notes(data)


def _with_named_index(source: Source, role: str) -> Source:
    """A DataFrame whose ids can only be in an index without a name gets that name. Mere row numbers are no ids."""
    if not isinstance(source, pd.DataFrame):
        return source
    index = source.index
    if index.nlevels > 1 or index.name is not None or index.equals(pd.RangeIndex(len(index))):
        return source
    has_ids = any(suggests(str(name), role, ID) for name in source.columns)
    return source if has_ids else source.rename_axis(role)


@contextmanager
def _about(table: str) -> Iterator[None]:
    """Refusals say which of the tables they mean."""
    try:
        yield
    except InputError as refused:
        raise InputError(f"The {table} cannot be read. {refused}") from None


def build(
    tables: Mapping[str, Table],
    roles: Roles | None = None,
    layout: str = ANSWER_ROWS,
    separator: str | None = None,
    missing: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    repeats: str | None = None,
    scale: float | None = None,
    rule: str = "average",
    reliability: float | None = None,
) -> Study:
    """``read_answers`` for scanned tables. The dataset comes with the answers behind it."""
    one_of(rule, FUSION_RULES, "rule")
    one_of("last" if repeats is None else repeats, ("all", "last"), "value of repeats")
    if scale is not None and (isinstance(scale, bool) or not isinstance(scale, Real) or not 0 < scale < np.inf):
        raise InputError(f"The scale is the highest certainty, a number above 0, not {scale!r}.")
    if not isinstance(separator, str | None):
        raise InputError(f"The separator is a text, such as “;”, not {separator!r}.")
    tables = {**tables, "answers": layouts.without_wording(tables["answers"])}
    chosen = _roles_by_table({} if roles is None else roles, tables, layout)
    table = answer_roles(tables["answers"], chosen["answers"], layout)
    require_roles(table, layout)
    named, gaps = given_classes(table, _texts(classes, "classes")), _texts(missing, "missing")
    if layout == ANSWER_ROWS:
        table = layouts.one_annotator_a_row(table, separator)
    else:
        gaps = ["", *(["NA"] if missing is None and "NA" not in named.in_order_met() else filter(None, gaps))]
        table.notes += [] if named.in_order_met() else layouts.doubts_about_columns(table, separator, gaps)
    table.notes += _column_notes(table)
    rows = layouts.answer_rows(table, layout, gaps)
    kept = layouts.counted_answers(rows, repeats)

    features, truth = (feature_roles(tables[name], chosen[name]) if name in tables else None for name in _TABLES[1:])
    if features and not truth and items.lists_only_truth(features):
        features, truth = None, features
    index, places = _items(rows, features)
    ids, item = index.tolist(), places[rows.item]
    kept &= item >= 0
    if len(silent := np.flatnonzero(np.bincount(item[kept], minlength=len(ids)) == 0)):
        table.notes.append(f"{WARNING}There are no answers for {_listed(ids, silent)}. The label is total ignorance.")

    sources = []
    if table.having(TRUTH):
        ids_column = table.one(ITEM)
        sources += items.truths_in(table, places[read_ids(table, ids_column)[1]] if ids_column else places, gaps)
    if features:
        sources += items.truths_in(features, np.arange(len(ids)), gaps)
    if truth:
        sources += items.truths_in(truth, items.places_of_truths(truth, ids, table.notes), gaps)
    frame, sets, answer = read_sets(rows, sources, named, separator, ask_gaps=missing is None)
    certainty = _certainties(rows.table, rows.certainty, scale, needed=(sets.sum(axis=1) < len(frame))[answer])
    known = items.known_classes(sources, named, ids, table.notes)

    answers = Answers(
        frame=frame,
        items=ids,
        annotators=rows.annotators,
        item=item[kept],
        annotator=rows.annotator[kept],
        sets=sets,
        answer=answer[kept],
        certainty=certainty[kept],
        known=pd.Index(frame).get_indexer(pd.Index(known)),
    )
    fused = fuse_answers(answers, rule, reliability)
    return Study(_dataset(table, features, index, answers, fused), answers, fused, rule, reliability)


def _dataset(table: Table, features: Table | None, index: pd.Index, answers: Answers, fused: Fused) -> Dataset:
    data = Dataset(pd.DataFrame(index=index), fused.labels)
    if features:
        with _about("features"):
            data = with_features(features, index, fused.labels)
    truths = np.array([*answers.frame, None], dtype=object)[answers.known]
    known = pd.Series(truths, index, name="class", dtype=object).dropna()
    notes = [*table.notes, *notes_in("features", data.notes), *fused.notes]
    try:
        alpha = krippendorff_alpha(answers)
    except InputError as refusal:
        alpha = None
        notes.append(f"The answers hold too many different sets to measure their agreement. {refusal}")
    return replace(
        data,
        y=known if len(known) == len(index) else None,
        name=PurePath(table.name).stem,
        notes=warnings_first(notes),
        items=list(answers.items),
        annotators=fused.annotators,
        confusions=fused.confusions,
        known=known,
        alpha=alpha,
        assumed=" ".join(roles_in_short(table)) + f" In the features: {data.assumed}" * bool(data.assumed),
    )


def _column_notes(table: Table) -> list[str]:
    """On the columns that are not used. Mechanical Turk and Toloka also export the work that the requester rejected."""
    notes = [
        f"{WARNING}{quoted(column.name)} says “rejected” in {table.places(rejected)}. These answers count too."
        for column in table.columns
        if column.name.casefold().endswith("status") and (rejected := layouts.is_among(column, ["rejected"])).any()
    ]
    is_ours = any(column.is_stamp for column in table.columns)
    if unused := [c.name for c in table.having(IGNORE) if not (is_ours and c.name in ("classes", MADE_WITH))]:
        notes.append(f"Left out {names(unused)} in the answers. To use a column, give it a role.")
    return notes


def _roles_by_table(roles: Any, tables: dict[str, Table], layout: str) -> dict[str, Mapping[str, str]]:
    if not isinstance(roles, Mapping):
        raise InputError(f"roles must be a dict from column names to roles, not {roles!r}.")
    if all(isinstance(own, Mapping) for own in roles.values()):
        for name, own in roles.items():
            one_of(name, _TABLES, "table")
            _require_columns(own, [tables[name]] if name in tables else [])
        return {name: roles.get(name, {}) for name in _TABLES}
    _require_columns(roles, tables.values())
    answers, *others = tables.values()
    if not answers.has_header:  # “column 1” means that of the answers
        rest = {name: role for name, role in roles.items() if not answers.find(name)}
        return {"answers": roles, "features": rest, "truth": rest}
    # A role for another table's column does not take away the answers' only item, annotator or answer.
    tried = answer_roles(answers, roles, layout)
    lacking = [kind for kind in (ITEM, ANNOTATOR, ANSWER) if not tried.having(kind)]
    spared = [name for name in roles if suggests(str(name), *lacking) and any(table.find(name) for table in others)]
    return {"answers": {name: roles[name] for name in roles if name not in spared}, "features": roles, "truth": roles}


def _require_columns(wanted: Iterable[str], tables: Collection[Table]) -> None:
    for name in wanted:
        if not any(table.find(name) for table in tables):
            columns = dict.fromkeys(column.name for table in tables for column in table.columns)
            raise InputError(f"There is no column {quoted(name)}. The columns are {names(columns)}.")


def _texts(values: Any, name: str) -> list[str]:
    if isinstance(values, str) and name == "missing":
        return [values]
    if isinstance(values, str) or not isinstance(values, Iterable | None):
        raise InputError(f"{name} must be a list of texts, not {values!r}.")
    return [] if values is None else [str(value) for value in values]


def _certainties(table: Table, column: Column | None, scale: float | None, needed: np.ndarray) -> np.ndarray:
    """Each answer's certainty, from 0 to 1. A percentage needs no scale."""
    if column is None or column.is_empty:
        if column or scale is not None:
            table.notes.append("The answers have no certainties, so each counts as fully certain.")
        return np.ones(len(table.lines))
    values, top = read_numbers(table, column), 1.0 if scale is None else float(scale)
    table.refuse(column, np.isnan(values) & needed, "gives no certainty, though other answers have one. Fill it in")
    values, percent = np.nan_to_num(values), in_percent(column)
    table.refuse(column, values < 0, "is a negative certainty")
    table.refuse(column, percent & (values > 1), "is a certainty above 100%")
    table.refuse(
        column,
        values > np.where(percent, 1, top),
        f"is above the scale, which ends at {top:g}. The highest certainty here is {values.max():g}. "
        "Correct the cell, or choose the scale (in Python, scale=)",
    )
    if top > 1 and values.max() <= 1 and not percent.any():
        table.notes.append(f"No certainty is above 1, yet each is divided by the scale, {top:g}.")
    return np.where(percent, values, values / top)


def _items(rows: layouts.AnswerRows, features: Table | None) -> tuple[pd.Index, np.ndarray]:
    """The dataset's ids, and the place among them of each item of the answers, or -1."""
    if features is None:
        column = rows.table.one(ITEM)
        return pd.Index(rows.items, name=(column and column.header) or ITEM), np.arange(len(rows.items))
    with _about("features"):
        index = items.item_ids(features)
    places = match(rows.items, index.tolist(), rows.table.notes)
    if (places < 0).all():
        raise InputError(
            f"No answer is about an item of {quoted(features.name)}. The answers' items start with "
            f"{names(rows.items[:3])}, and the features' items with {names(index[:3])}."
        )
    if (lost := places[rows.item] < 0).any():
        rows.table.notes.append(
            f"{WARNING}There are answers but no features for {_listed(rows.items, np.unique(rows.item[lost]))}. "
            f"That leaves out {rows.table.places(lost)} of the answers."
        )
    return index, places


def _listed(ids: list[str], chosen: np.ndarray) -> str:
    return f"{counted(len(chosen), 'item')} ({names(ids[k] for k in chosen)})"
