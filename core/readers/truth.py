"""The true classes of a crowd's items, from any of the tables that may give some."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..belief.frames import MISSING
from ..errors import InputError
from .cells import Column, Table
from .columns.answer_columns import ITEM
from .columns.classes import Classes
from .columns.labels import require_no_errors
from .columns.numbers import refusal
from .columns.roles import TRUTH
from .ids import match
from .items import feature_roles, read_ids
from .layouts import is_among
from .phrases import names, quoted
from .spellings import names_in


class Truths(NamedTuple):
    table: Table
    column: Column
    item: np.ndarray  # for each row, a place among the dataset's items, or -1


def from_own_table(table: Table, roles: Mapping[str, str], items: list[str], notes: list[str]) -> Truths:
    having = {role: column for column, role in feature_roles(table, roles).items()}
    if len(table.columns) == 2 and table.columns[0].header is None:
        having = dict(zip((ITEM, TRUTH), table.columns, strict=True))
    if ITEM not in having or TRUTH not in having:
        raise InputError(
            f"Say which column of {quoted(table.name)} holds the item, and which the true class (in Python, roles=), "
            f"or give it the header “item, truth”. Its columns are {names(column.name for column in table.columns)}."
        )
    ids, codes = read_ids(table, having[ITEM])
    places = match(ids, items, notes, ("true classes", "answers"))
    if (places < 0).all():
        raise InputError(
            f"No true class is about an item of the answers. The items of {quoted(table.name)} start with "
            f"{names(ids[:3])}, and those of the answers with {names(items[:3])}."
        )
    notes += [f"In the true classes: {note}" for note in table.notes]
    if (places < 0).any():
        notes.append(f"Left out the true classes of unknown items: {names(np.array(ids)[places < 0])}.")
    return Truths(table, having[TRUTH], places[codes])


def without_gaps(truths: Truths, missing: Collection[str], answered: Classes) -> Truths:
    """The cells that give no class of an item are emptied. “NA” is a class only if somebody answered it."""
    gaps = [text for text in truths.column.distinct.texts if re.fullmatch(MISSING, text) and text not in answered]
    is_gap = is_among(truths.column, [*missing, *gaps]) | (truths.item < 0)
    column = truths.column.with_cells(pc.if_else(pa.array(is_gap), "", truths.column.cells))
    require_no_errors(truths.table, column)
    return truths._replace(column=column)


def require_shared_classes(truths: Truths, answered: Classes) -> None:
    """True classes that nobody answered are most often the answers' classes under other names, as 1 is for True."""
    true = list(dict.fromkeys(names_in(truths.column.distinct.texts)))
    if true and not any(name in answered for name in true):
        raise InputError(
            f"The true classes in {quoted(truths.column.name)} are {names(true)}, but the answers name "
            f"{names(answered.in_order_met())}. Write the classes in the same way in both. "
            "If these are all different classes, list them (in Python, classes=)."
        )


def known_classes(
    sources: Sequence[Truths], classes: Classes, frame: Sequence[object], items: list[str], notes: list[str]
) -> np.ndarray:
    """Each item's true class as a place in the frame, or -1."""
    known = np.full(len(items), -1)
    for table, column, item in sources:
        texts, choice = column.distinct
        sets = classes.named_in(texts)
        if (several := np.array([len(parts) > 1 for parts in sets])[choice]).any():
            notes.append(f"A set is no true class. Left out {quoted(column.name)} in {table.places(several)}.")
        truth = np.array([frame.index(classes.add(parts[0])) if len(parts) == 1 else -1 for parts in sets])[choice]
        first = np.flatnonzero((truth >= 0) & (known[item] < 0))[::-1]
        known[item[first]] = truth[first]
        if (differs := (truth >= 0) & (truth != known[item])).any():
            at = item[differs.argmax()]
            problem = f"differs from {quoted(frame[known[at]])}, which is also the true class of {quoted(items[at])}"
            raise refusal(table, column, differs, problem)
    if sources and (known < 0).any():
        notes.append(f"The true class is known for {(known >= 0).sum():,} of the {len(items):,} items.")
    return known
