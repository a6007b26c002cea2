"""Which columns of a table hold items, annotators and their answers."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ...errors import InputError
from ..cells import Column, Table
from ..phrases import names, quoted
from . import column_names
from .roles import CATEGORY, CLASS, FEATURE, ID, IGNORE, TEXT, TRUTH, find_column, is_stamp

ITEM, ANNOTATOR, ANSWER, CERTAINTY = "item", "annotator", "answer", "certainty"
ANSWER_ROLES = (ITEM, ANNOTATOR, ANSWER, CERTAINTY, TRUTH, IGNORE)
LAYOUTS = ANSWER_ROWS, ITEM_ROWS, ANNOTATOR_ROWS = "answer rows", "item rows", "annotator rows"
ROLES_IN = {
    ANSWER_ROWS: ANSWER_ROLES,
    ITEM_ROWS: (ITEM, ANSWER, CERTAINTY, TRUTH, IGNORE),
    ANNOTATOR_ROWS: (ANNOTATOR, ANSWER, CERTAINTY, IGNORE),
}
HOW_TO_READ = "Read it with read_answers, or as answers on Your data."
_FORM_COLUMN = re.compile(  # what Google Forms, Microsoft Forms and Qualtrics record about a response
    r"(?i)timestamp|(start|end|recorded|completion|last modified) ?(date|time)|(response ?)?(id|type)|(user)?name|"
    r"email( address)?|(total )?(score|points)|quiz feedback|(points|feedback) - .*|status|ip ?address|progress|"
    r"duration \(in seconds\)|finished|recipient.*|external ?(data )?reference|location ?(lat|long)itude|"
    r"distribution ?channel|user ?language"
)
_TIME_OR_SENDER = re.compile(r"\d+[-/.]\d+[-/.]\d+,?[ T]\d+:\d\d|anonymous$|\S+@\S+\.\w+$")
_OF_FEATURES = (FEATURE, CATEGORY, TEXT)


def names_answers(table: Table) -> bool:
    return column_names.head_answers([column.header for column in table.columns])


def names_items(table: Table) -> bool:
    return bool(_headed(table.columns, ITEM))


def looks_like_answers(table: Table) -> bool:
    """Whether it has the header of answers, or a part of it and no column that is named as the labels."""
    headers = [column.header or "" for column in table.columns]
    has_part = any(column_names.part_of_answer(header) in (ITEM, ANNOTATOR, ANSWER) for header in headers)
    return names_answers(table) or (has_part and not any(map(column_names.names_labels, headers)))


def holds_only_answers(table: Table) -> bool:
    """Whether it has the columns of answers, and none beside them that could be a feature."""
    others = (column for column in table.columns if not column_names.part_of_answer(column.header))
    return names_answers(table) and not any(map(_could_be_feature, others))


def holds_only_truth(table: Table) -> bool:
    """Whether it has items and their true classes, and no column that could be a feature."""
    truths = [column for column in table.columns if column_names.names_labels(column.header or "")]
    others = [column for column in table.columns if column not in [*truths, *_headed(table.columns, ITEM)]]
    has_ids = names_items(table) or any(column_names.names_id(column.header) for column in others)
    return len(truths) == 1 and has_ids and not names_answers(table) and not any(map(_could_be_feature, others))


def _could_be_feature(column: Column) -> bool:
    is_id = column.is_index or column.header == "" or column_names.names_id(column.header)
    return not is_id and not column_names.names_truth(column.header) and column.is_numeric


def chosen_in(table: Table, roles: Mapping[str, str]) -> dict[Column, str]:
    """Those of the user's roles that name a column of this table."""
    chosen = {}
    for name, role in roles.items():
        if role not in (*ANSWER_ROLES, *_OF_FEATURES, CLASS, ID):
            raise InputError(f"Unknown role {role!r}: choose {', '.join(ANSWER_ROLES)} or feature.")
        with suppress(InputError):
            chosen[find_column(table, name)] = {CLASS: TRUTH, ID: ITEM}.get(role, role)
    return chosen


def answer_roles(table: Table, roles: Mapping[str, str], layout: str = ANSWER_ROWS) -> dict[Column, str]:
    """Every column's role, in the table's order. The known headers fit in around the chosen ``roles``.

    In the two wide layouts the first column names the rows, unless another does, and the rest hold answers.
    """
    found = {column: IGNORE if role in _OF_FEATURES else role for column, role in chosen_in(table, roles).items()}
    is_wide = layout != ANSWER_ROWS
    for role in ROLES_IN[layout]:
        if role not in found.values() and not (is_wide and role == ANSWER):
            found |= dict.fromkeys(_headed([column for column in table.columns if column not in found], role), role)
    if is_wide and (row_role := ROLES_IN[layout][0]) not in found.values():
        responses = [column for column in table.columns if column.name.casefold() == "responseid"]
        found.setdefault([*responses, *table.columns][0], row_role)

    is_form = sum(bool(_FORM_COLUMN.fullmatch(column.name)) for column in table.columns) > 1

    def holds_answers(column: Column) -> bool:
        is_recorded = (is_form and _FORM_COLUMN.fullmatch(column.name)) or _TIME_OR_SENDER.match(column.text(0))
        return not (is_recorded or column.is_index or column.header == "" or is_stamp(column))

    return {c: found.get(c) or (ANSWER if is_wide and holds_answers(c) else IGNORE) for c in table.columns}


def require_roles(table: Table, roles: Mapping[Column, str], layout: str) -> None:
    """Refuse roles that do not tell who answered what about which item."""
    for role in ANSWER_ROLES:
        columns = [column for column in roles if roles[column] == role]
        if columns and role not in ROLES_IN[layout]:
            raise InputError(f"In the layout “{layout}”, {quoted(columns[0].name)} cannot be the {role} column.")
        if role != IGNORE and (role != ANSWER or layout == ANSWER_ROWS):
            only(table, columns, role)
    needed = (ITEM, ANNOTATOR, ANSWER) if layout == ANSWER_ROWS else (ANSWER,)
    if lacking := [role for role in needed if role not in roles.values()]:
        example = ", ".join(f'"…": "{role}"' for role in lacking)
        raise InputError(
            f"Say which column of {quoted(table.name)} holds the {' and which the '.join(lacking)} "
            f"(in Python, roles={{{example}}}). Its columns are {names(column.name for column in table.columns)}. "
            f'If it has a column for each annotator or for each item, choose the layout (layout="{ITEM_ROWS}" or '
            f'"{ANNOTATOR_ROWS}").' + "".join(f" {note}" for note in table.notes if note.startswith("The sheet"))
        )


def item_column(features: Table) -> Column | None:
    """The column that says which item a row of features is about."""
    named = _headed(features.columns, ITEM)
    ids = [column for column in features.columns if column.header and column_names.names_id(column.header)]
    ids = [column for column in ids if not column.name.startswith("Unnamed: ")] or ids
    ids = ids or [column for column in features.columns if column.is_index or column.header == ""][:1]
    if len(ids) == 1 and all(column_names.names_question(column.header) for column in named):
        return ids[0]  # beside an id, a question is its wording
    return only(features, named or ids, ITEM)


def _headed(columns: list[Column], role: str) -> list[Column]:
    """The columns whose header gives them the role. Its own name comes before its other names."""
    if role == TRUTH:
        return [column for column in columns if column_names.names_truth(column.header)]
    found = [column for column in columns if column_names.part_of_answer(column.header) == role]
    exact = [column for column in found if (column.header or "").casefold() == role]
    return exact or [column for column in found if not column_names.names_question(column.header)] or found


def only(table: Table, found: list[Column], role: str) -> Column | None:
    if len(found) > 1:
        raise InputError(
            f"In {quoted(table.name)}, each of {names(column.name for column in found)} could be the {role} column. "
            "Give that role to just one of them (in Python, roles=)."
        )
    return next(iter(found), None)
