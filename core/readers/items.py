"""The items that annotators were asked about: their ids, features and true classes."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...errors import InputError
from ..export import restored
from . import roles
from .answer_columns import holds_only_answers, item_column
from .cells import Column, Table
from .classes import tidy
from .labels import distinct_cells, require_no_errors
from .numbers import Numbers, refusal
from .phrases import names, quoted
from .table import dominance_note, encoding_note, read_features, role_notes, warn_if_few


@dataclass(frozen=True, eq=False)
class Items:
    """The rows of a table that have every feature."""

    ids: list[str]
    X: pd.DataFrame
    table: Table
    truth: Column | None
    notes: list[str]


def read_ids(table: Table, column: Column) -> tuple[list[str], np.ndarray]:
    """The distinct ids in the order met, and which one each row has. 1 and 1.0 are one id."""
    texts, choice = distinct_cells(column)
    if "" in texts:
        raise InputError(f"On {table.place(int(np.argmax(choice == texts.index(''))), column)} the cell is empty.")
    codes, ids = pd.factorize(np.array([tidy(restored(text)) for text in texts], dtype=object))
    return list(ids), codes[choice]


def read_items(table: Table) -> Items:
    if holds_only_answers(table):
        raise InputError("It holds answers. The features' table has one row an item.")
    column = item_column(table)
    if column is None:
        raise InputError(
            "No column is called item, task or id, so the rows cannot be matched with the answers. "
            f"The columns are {names(c.name for c in table.columns)}."
        )
    ids, codes = read_ids(table, column)
    if len(ids) < len(codes):
        raise refusal(table, column, pd.Index(codes).duplicated(), "has a row already. Keep one row an item")
    assigned = roles.without_labels([other for other in table.columns if other is not column])
    notes = [*encoding_note(table), *table.notes, *role_notes(assigned)]
    features = [other for other, role in assigned.items() if role.kind == roles.FEATURE]
    X, complete = read_features(Numbers(table, features, None, notes), features, assigned)
    table = replace(table, lines=table.lines[complete])
    truth = next((other for other, role in assigned.items() if role.kind == roles.TRUTH), None)
    if truth:
        truth = replace(truth, cells=truth.cells.filter(complete))
        require_no_errors(table, truth)
    notes = [*warn_if_few(complete), *notes, *roles.doubts(X), *dominance_note(X)]
    return Items([ids[row] for row in np.flatnonzero(complete)], X, table, truth, notes)


def match(asked: list[str], known: list[str], notes: list[str]) -> np.ndarray:
    """The place of each asked id among the known ones, or -1. “01” finds “1” if no other id reads like it."""
    places = pd.Index(known).get_indexer(pd.Index(asked))
    if (places >= 0).all():
        return places
    loose_asked, loose_known = [_loose(name) for name in asked], [_loose(name) for name in known]
    times_asked, times_known = Counter(loose_asked), Counter(loose_known)
    rows = {key: row for row, key in enumerate(loose_known) if times_known[key] == times_asked[key] == 1}
    mended = [k for k in np.flatnonzero(places < 0) if loose_asked[k] in rows]
    if mended:
        places[mended] = [rows[loose_asked[k]] for k in mended]
        notes.append(
            f"Matched {names(asked[k] for k in mended)} in the answers with {names(known[places[k]] for k in mended)} "
            "in the features: only leading zeros or case differ."
        )
    return places


def alike_notes(ids: list[str], what: str) -> list[str]:
    """A note on different ids that may stand for the same item or annotator."""
    keys = pd.Index([_loose(name) for name in ids])
    alike = np.flatnonzero(keys.duplicated(keep=False))
    if not len(alike):
        return []
    listed = names(ids[k] for k in sorted(alike, key=keys.__getitem__))
    return [f"Read as different {what}, though only leading zeros or case differ: {listed}."]


def _loose(name: str) -> str:
    return re.sub(r"^0+(?=\d+$)", "", name.casefold())


def no_match(asked: list[str], items: Items) -> InputError:
    return InputError(
        f"No answer is about an item of {quoted(items.table.name)}. The answers' items start with "
        f"{names(asked[:3])}, and the features' items with {names(items.ids[:3])}."
    )
