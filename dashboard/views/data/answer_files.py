"""A table of answers and a table of features, which may arrive together or apart."""

from dataclasses import dataclass
from typing import Any

from core import Dataset, InputError
from core.belief import Agreement, agreement
from core.data import Answers, Table, answer_columns, answers, assign, items, roles

ANSWERS, FEATURES = "answers", "features"
DEFAULT_RULE, DEFAULT_SCALE = "average", 1.0  # as in read_answers


@dataclass(frozen=True, eq=False)
class Fusion:
    data: Dataset  # it has no features while their file is missing
    answers: Answers
    agreement: Agreement


def fuse(tables: dict[str, Table], options: dict[str, Any]) -> Fusion:
    rule = options.get("rule", DEFAULT_RULE)
    data, given = answers.build(tables[ANSWERS], tables.get(FEATURES), options.get("scale"), rule)
    return Fusion(data, given, agreement(given.masses, given.item, given.annotator, len(given.items)))


def half_of(table: Table) -> str | None:
    """Which of the two tables it could be."""
    if answer_columns.names_answers(table):
        return ANSWERS
    try:
        return FEATURES if answer_columns.item_column(table) else None
    except InputError:  # several columns hold ids
        return None


def share_an_item(tables: dict[str, Table]) -> bool:
    try:
        asked, known = (_ids(tables[half]) for half in (ANSWERS, FEATURES))
    except InputError:
        return False
    return bool((items.match(asked, known, []) >= 0).any())


def _ids(table: Table) -> list[str]:
    column = answer_columns.item_column(table)
    return items.read_ids(table, column)[0] if column else []


def names_its_labels(table: Table) -> bool:
    """Whether its header names a column of labels, other than the true classes."""
    found = assign(table, {}).values()
    return any(role.kind in (roles.CLASS, roles.MASS, roles.VOTES) and not role.reason for role in found)


def awaits_answers(table: Table) -> bool:
    """Whether it looks made to go with answers."""
    return answer_columns.names_items(table) and not names_its_labels(table)
