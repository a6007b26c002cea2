"""What other tables say of the items that annotators were asked about: which there are, and their true classes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..errors import InputError
from .cells import Column, Table
from .columns.answer_columns import holds_only_answers, names_answers
from .columns.classes import Classes
from .columns.labels import true_classes
from .columns.roles import CATEGORY, FEATURE, ITEM, TRUTH, Role
from .ids import match, read_ids
from .layouts import is_among
from .limits import require_shape
from .phrases import names, notes_in, quoted


class Truths(NamedTuple):
    table: Table
    column: Column
    item: np.ndarray  # for each row, a place among the dataset's items


def lists_only_truth(features: Table) -> bool:
    return bool(features.having(TRUTH)) and not features.having(FEATURE, CATEGORY) and not names_answers(features)


def item_ids(features: Table) -> pd.Index:
    if holds_only_answers(features):
        raise InputError("It holds answers. The features' table has one row an item.")
    require_shape(len(features.lines), of_answers=False)
    if (column := features.one(ITEM)) is None:
        raise InputError(
            "No column is called item, task or id, or several are, so the rows cannot be matched with the answers. "
            f"Say which of {features.listed} holds the item (in Python, roles=)."
        )
    ids, codes = read_ids(features, column)
    features.refuse(column, pd.Index(codes).duplicated(), "has a row already. Keep one row an item")
    return pd.Index(ids, name=column.header or ITEM)


def truths_in(table: Table, item: np.ndarray, missing: Collection[str]) -> list[Truths]:
    """The table's column of true classes, if it has one. A row whose ``item`` is -1 is left out."""
    if (column := table.one(TRUTH)) is None:
        return []
    rows = (item >= 0) & ~is_among(column, missing)
    return [Truths(replace(table, lines=table.lines[rows]), column.take(rows), item[rows])]


def places_of_truths(table: Table, items: list[str], notes: list[str]) -> np.ndarray:
    """For each row of a table of true classes, its place among the items, or -1."""
    if len(table.columns) == 2 and not table.has_header:
        table.roles = dict(zip(table.columns, [Role(ITEM), Role(TRUTH)], strict=True))
    if not (column := table.one(ITEM)) or not table.having(TRUTH):
        raise InputError(
            f"Say which column of {quoted(table.name)} holds the item, and which the true class (in Python, roles=), "
            f"or give it the header “item, truth”. Its columns are {table.listed}."
        )
    ids, codes = read_ids(table, column)
    places = match(ids, items, notes, ("true classes", "answers"))
    if (places < 0).all():
        raise InputError(
            f"No true class is about an item of the answers. The items of {quoted(table.name)} start with "
            f"{names(ids[:3])}, and those of the answers with {names(items[:3])}."
        )
    notes += notes_in("true classes", table.notes)
    if (places < 0).any():
        notes.append(f"Left out the true classes of unknown items: {names(np.array(ids)[places < 0])}.")
    return places[codes]


def known_classes(sources: Sequence[Truths], classes: Classes, items: list[str], notes: list[str]) -> np.ndarray:
    """Each item's true class, or None."""
    known = np.full(len(items), None)
    for table, column, item in sources:
        truth = true_classes(replace(table, notes=notes), column, classes)
        first = np.flatnonzero(pd.notna(truth) & pd.isna(known[item]))[::-1]
        known[item[first]] = truth[first]
        if (differs := pd.notna(truth) & (truth != known[item])).any():
            at = item[differs.argmax()]
            problem = f"differs from {quoted(known[at])}, which is also the true class of {quoted(items[at])}"
            table.refuse(column, differs, problem)
    if sources and pd.isna(known).any():
        notes.append(f"The true class is known for {pd.notna(known).sum():,} of the {len(items):,} items.")
    return known
