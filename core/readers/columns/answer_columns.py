"""Which columns of a crowd's tables hold items, annotators and their answers."""

import re
from collections.abc import Mapping

from ...belief.checks import one_of
from ...data.dataset import WARNING
from ...errors import InputError
from ..cells import Column, Table
from ..phrases import quoted
from . import roles
from .guesses import assign_without_labels
from .roles import ANNOTATOR, ANSWER, CATEGORY, CERTAINTY, CLASS, FEATURE, ID, IGNORE, ITEM, QUESTION, TEXT, TRUTH

ANSWER_ROLES = (ITEM, ANNOTATOR, ANSWER, CERTAINTY, TRUTH, IGNORE)
FEATURE_ROLES = (ITEM, FEATURE, CATEGORY, TRUTH, TEXT, IGNORE)
LAYOUTS = ANSWER_ROWS, ITEM_ROWS, ANNOTATOR_ROWS = "answer rows", "item rows", "annotator rows"
ROW_ROLES = {ITEM_ROWS: ITEM, ANNOTATOR_ROWS: ANNOTATOR}  # of the column that names the rows of a wide layout
IN_A_CROWD = {CLASS: TRUTH, ID: ITEM}  # what two roles of a plain table stand for
_NOT_IN = {ANSWER_ROWS: (), ITEM_ROWS: (ANNOTATOR,), ANNOTATOR_ROWS: (ITEM, TRUTH)}
_FORM_COLUMN = re.compile(  # what Google Forms, Microsoft Forms and Qualtrics record about a response
    r"(?i)timestamp|(start|end|recorded|completion|last modified) ?(date|time)|(response ?)?(id|type)|(user)?name|"
    r"email( address)?|(total )?(score|points)|quiz feedback|(points|feedback) - .*|status|ip ?address|progress|"
    r"duration \(in seconds\)|finished|recipient.*|external ?(data )?reference|location ?(lat|long)itude|"
    r"distribution ?channel|user ?language"
)
_TIME_OR_SENDER = re.compile(r"\d+[-/.]\d+[-/.]\d+,?[ T]\d+:\d\d|anonymous$|\S+@\S+\.\w+$")


def names_answers(table: Table) -> bool:
    return roles.head_answers([column.header for column in table.columns])


def looks_like_answers(table: Table) -> bool:
    """Whether it has the header of answers, or a part of it and no column that is named as the labels."""
    has_part = any(column.is_named(ITEM, ANNOTATOR, ANSWER) for column in table.columns)
    return names_answers(table) or (has_part and not any(roles.names_labels(c.header) for c in table.columns))


def holds_only_answers(table: Table) -> bool:
    """Whether it has the columns of answers, and none beside them that could be a feature."""
    others = (column for column in table.columns if not column.is_named(*roles.ANSWER_PARTS))
    return names_answers(table) and not any(map(_could_be_feature, others))


def holds_only_truth(table: Table) -> bool:
    """Whether it has items and their true classes, and no column that could be a feature."""
    truths = [column for column in table.columns if roles.names_labels(column.header)]
    others = [column for column in table.columns if column not in [*truths, *_headed(table, ITEM)]]
    has_ids = any(column.is_named(ITEM, ID) for column in table.columns)
    return len(truths) == 1 and has_ids and not names_answers(table) and not any(map(_could_be_feature, others))


def _could_be_feature(column: Column) -> bool:
    return column.is_numeric and not (column.is_index or column.header == "" or column.is_named(ID, TRUTH))


def _with_chosen(scanned: Table, chosen: Mapping[str, str]) -> Table:
    """The table with those of the user's roles that name one of its columns."""
    table = scanned.fresh()
    for name, role in chosen.items():
        if role not in (*ANSWER_ROLES, *FEATURE_ROLES, *IN_A_CROWD):
            raise InputError(f"Unknown role {role!r}: choose {', '.join(ANSWER_ROLES)} or feature.")
        if column := table.find(name):
            table.roles[column] = roles.UNWANTED if role == IGNORE else roles.Role(IN_A_CROWD.get(role, role))
    return table


def answer_roles(scanned: Table, chosen: Mapping[str, str], layout: str = ANSWER_ROWS) -> Table:
    """The answers with a role for every column. The known headers fit in around the ``chosen`` roles.

    In the two wide layouts the first column names the rows, unless another does, and the rest hold answers.
    """
    one_of(layout, LAYOUTS, "layout")
    table, row_role = _with_chosen(scanned, chosen), ROW_ROLES.get(layout)
    table.roles |= dict.fromkeys(table.having(FEATURE, CATEGORY, TEXT), roles.UNWANTED)
    for kind in (*roles.ANSWER_PARTS, TRUTH):
        if kind not in _NOT_IN[layout] and not table.having(kind) and not (row_role and kind == ANSWER):
            table.give(_headed(table, kind), kind)
    if row_role:
        if not table.having(row_role):
            table.give([table.find("ResponseId") or table.columns[0]], row_role)
        recorded = [column for column in table.columns if _FORM_COLUMN.fullmatch(column.name)]
        table.give(recorded if len(recorded) > 1 else [], IGNORE)
        table.give(filter(_may_hold_answers, table.free()), ANSWER)
    table.give(table.free(), IGNORE)
    return table


def _may_hold_answers(column: Column) -> bool:
    return not (_TIME_OR_SENDER.match(column.text(0)) or column.is_index or column.header == "" or column.is_stamp)


def require_roles(table: Table, layout: str) -> None:
    """Refuse roles that do not tell who answered what about which item."""
    for kind in (*roles.ANSWER_PARTS, TRUTH):
        if kind in _NOT_IN[layout] and (columns := table.having(kind)):
            raise InputError(f"In the layout “{layout}”, {quoted(columns[0].name)} cannot be the {kind} column.")
        if kind != ANSWER or layout == ANSWER_ROWS:
            table.one(kind)
    needed = (ITEM, ANNOTATOR, ANSWER) if layout == ANSWER_ROWS else (ANSWER,)
    if lacking := [kind for kind in needed if not table.having(kind)]:
        example = ", ".join(f'"…": "{kind}"' for kind in lacking)
        raise InputError(
            f"Say which column of {quoted(table.name)} holds the {' and which the '.join(lacking)} "
            f"(in Python, roles={{{example}}}). Its columns are {table.listed}. "
            f'If it has a column for each annotator or for each item, choose the layout (layout="{ITEM_ROWS}" or '
            f'"{ANNOTATOR_ROWS}").' + "".join(f" {note.removeprefix(WARNING)}" for note in table.notes)
        )


def feature_roles(scanned: Table, chosen: Mapping[str, str]) -> Table:
    """A table of one row an item, with a role for every column. None is the item if several could be."""
    table = _with_chosen(scanned, chosen)
    table.roles = {column: role for column, role in table.roles.items() if role.kind in FEATURE_ROLES}
    named, ids = _headed(table, ITEM), table.free(ID)
    ids = [column for column in ids if not column.name.startswith("Unnamed: ")] or ids
    ids = ids or [column for column in table.free() if column.is_index or column.header == ""][:1]
    is_wording = len(ids) == 1 and all(column.is_named(QUESTION) for column in named)  # of the question with that id
    if len(found := ids if is_wording else named) == 1 and not table.having(ITEM):
        table.give(found, ITEM)
    assign_without_labels(table)
    return table


def _headed(table: Table, kind: str) -> list[Column]:
    """The free columns whose header gives them a role. A part's own name comes before its other names."""
    found = table.free(kind)
    exact = [column for column in found if (column.header or "").casefold() == kind != TRUTH]
    return exact or [column for column in found if not column.is_named(QUESTION)] or found
