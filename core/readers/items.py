"""The items that annotators were asked about: their ids, features and true classes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from ..data.dataset import Recipe
from ..errors import InputError
from . import limits
from .cells import Column, Table
from .columns.answer_columns import ITEM, chosen_in, holds_only_answers, item_column, only
from .columns.numbers import Numbers, refusal
from .columns.roles import CATEGORY, FEATURE, ID, IGNORE, TEXT, TRUTH, Role, as_role, having, without_labels
from .features import read_features, role_notes, tidy_ids
from .phrases import names, quoted
from .table import encoding_note


@dataclass(frozen=True, eq=False)
class Items:
    """A table with one row an item."""

    ids: list[str]
    X: pd.DataFrame
    table: Table
    truth: Column | None
    notes: list[str]
    details: pd.DataFrame | None
    recipe: Recipe
    assumed: str


def read_ids(table: Table, column: Column) -> tuple[list[str], np.ndarray]:
    """The distinct ids in the order met, and which one each row has. 1 and 1.0 are one id."""
    texts, choice = column.distinct
    if "" in texts:
        raise InputError(f"On {table.place(int(np.argmax(choice == texts.index(''))), column)} the cell is empty.")
    if (tidied := tidy_ids(pa.array(texts, pa.string()))) == texts:
        return texts, choice
    codes, ids = pd.factorize(np.array(tidied, dtype=object))
    return list(ids), codes[choice]


def feature_roles(table: Table, roles: Mapping[str, str]) -> dict[Column, str]:
    """Every column's role in a table with one row an item, in the table's order."""
    return {column: role.kind for column, role in _assign(table, roles).items()}


def _assign(table: Table, roles: Mapping[str, str]) -> dict[Column, Role]:
    said = chosen_in(table, roles)
    chosen = {
        column: as_role(role) for column, role in said.items() if role in (FEATURE, CATEGORY, TEXT, TRUTH, IGNORE)
    }
    ids = [column for column, role in said.items() if role in (ITEM, ID)]
    with suppress(InputError):  # several could be the ids, and the user has to say which
        ids = ids or [
            *filter(None, [item_column(replace(table, columns=[c for c in table.columns if c not in chosen]))])
        ]
    return without_labels(table.columns, chosen | dict.fromkeys(ids, Role(ITEM)))


def read_items(table: Table, roles: Mapping[str, str]) -> Items:
    if holds_only_answers(table):
        raise InputError("It holds answers. The features' table has one row an item.")
    limits.require_shape(len(table.lines))
    assigned = _assign(table, roles)
    column, truth = (only(table, having(assigned, kind), kind) for kind in (ITEM, TRUTH))
    if column is None:
        raise InputError(
            "No column is called item, task or id, or several are, so the rows cannot be matched with the answers. "
            f"Say which of {names(c.name for c in table.columns)} holds the item (in Python, roles=)."
        )
    ids, codes = read_ids(table, column)
    if len(ids) < len(codes):
        raise refusal(table, column, pd.Index(codes).duplicated(), "has a row already. Keep one row an item")
    notes = [*encoding_note(table), *table.notes, *role_notes(assigned)]
    numbers, index = Numbers(table, having(assigned, FEATURE), None, notes), pd.Index(ids, name=column.header or ITEM)
    X, details, recipe, assumed = read_features(numbers, assigned | {column: Role(ID)}, index)
    return Items(ids, X, table, truth, notes, details, recipe, assumed)


def no_match(asked: list[str], items: Items) -> InputError:
    return InputError(
        f"No answer is about an item of {quoted(items.table.name)}. The answers' items start with "
        f"{names(asked[:3])}, and the features' items with {names(items.ids[:3])}."
    )
