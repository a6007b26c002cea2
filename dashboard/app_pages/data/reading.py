"""How an upload was understood, and the controls that change it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from core.crowd import FUSION_RULES
from core.readers import PLACES, Outcome, Part, Upload, roles
from core.readers import upload_parts as parts
from dashboard.page_parts import markup, widgets
from dashboard.page_parts.session import session
from dashboard.page_parts.shell import controls

from . import uploads

DEFAULTS: dict[str, Any] = {"s": 2.0, "rule": "average", "scale": 1.0, "reliability": 1.0, "layout": "answer rows"}
FUSION = ("rule", "reliability")
_TITLES = {roles.TEXT: "Text to show", roles.MASS: "Mass", roles.IGNORE: "Left out"}  # other roles go by their name
_HOLDINGS = {name: place.title.capitalize() for name, place in PLACES.items() if place.roles}
_HOLDINGS[parts.NOTHING] = "Nothing of use"
_REPEATS = {"": "Not chosen", "all": "All count", "last": "The last counts"}
_LAYOUTS = {"answer rows": "A row an answer", "item rows": "A row an item", "annotator rows": "A row an annotator"}
_ONE_COLUMN_EACH = (roles.CLASS, roles.TRUTH, roles.ID, "item", "annotator", "certainty")
_WIDTH = 190
_LONGEST_CELL = 26  # room for any float in full
_NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".parquet", ".pq")
_WITH_SUBJECT = (roles.MASS, roles.VOTES)
_DECIMALS = {"": "From the file", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_ENCODINGS = {
    "": "From the file",
    "cp1252": "Western (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "shift_jis": "Japanese (shift_jis)",
    "gb18030": "Chinese (gb18030)",
    "big5": "Chinese (big5)",
    "cp949": "Korean (cp949)",
    "mac_roman": "Older Mac (mac_roman)",
    "utf-16": "UTF-16",
}


def shown_cell(cell: str) -> str:
    """A long cell loses its middle, so that a number keeps its exponent."""
    if len(cell) > _LONGEST_CELL:
        return f"{cell[:16]}…{cell[-8:]}"
    return cell or "(empty)"


class _Options:
    """The controls about one part. They hold its position, since a callback must not keep a file alive."""

    def __init__(self, upload: Upload, part: Part) -> None:
        self.position, self.said = upload.parts.index(part), part.said

    def say(self, name: str, value: Any) -> None:
        def change(upload: Upload) -> None:
            part = upload.parts[self.position]
            if name == "dataset":
                upload.say(part, "features", None)
            upload.say(part, name, None if value in (DEFAULTS.get(name), "", []) else value)

        uploads.choose(change, name)

    def give_role(self, column: str, kind: str, subject: str = "") -> None:
        subject = (subject or roles.likely_subject(column)) if kind in _WITH_SUBJECT else ""
        has_one_column = kind in _ONE_COLUMN_EACH or (kind == "answer" and "layout" not in self.said)
        kept = {name: old for name, old in self.said.get("roles", {}).items() if not (has_one_column and old == kind)}
        self.say("roles", kept | {column: str(roles.Role(kind, subject))})

    def select(self, name: str, label: str, titles: Mapping[str, str], value: str = "", **more: Any) -> None:
        """The first title is the default."""
        value = value or self.said.get(name) or next(iter(titles))
        titles = {**titles, value: titles.get(value, value)}
        widgets.select(f"option-{name}", titles, value, partial(self.say, name), label=label, width=_WIDTH, **more)

    def number(self, name: str, label: str, step: float, about: str) -> None:
        """It has no bounds: the reader says what is wrong with a value."""
        value = self.said.get(name, DEFAULTS[name])
        box = partial(st.number_input, label, value=value, step=step, format="%g", help=about, width=_WIDTH)
        widgets.control(box, f"option-{name}", value, partial(self.say, name))

    def text(self, name: str, label: str, example: str, is_list: bool = False) -> None:
        """A list has bars between its entries. It stays as it was typed, since a new box would lose the focus."""

        def parse(text: str) -> str | list[str]:
            return [entry.strip() for entry in text.split("|") if entry.strip()] if is_list else text

        value, text = self.said.get(name, parse("")), session().shown.get(f"option-{name}", "")
        if parse(text) != value:
            text = " | ".join(value) if is_list else value
        box = partial(st.text_input, label, text, placeholder=f"such as {example}", width=_WIDTH)
        widgets.control(box, f"option-{name}", text, lambda typed: self.say(name, parse(typed)))


def show_fusion_options(upload: Upload, part: Part) -> None:
    options = _Options(upload, part)
    rules = {key: FUSION_RULES[key].name for key in [DEFAULTS["rule"], *FUSION_RULES]}
    options.select("rule", "Rule that fuses the answers", rules)
    about = "How far any answer is trusted, from 0 to 1. Below 1, no answer rules a class out."
    options.number("reliability", "Reliability", 0.05, about)


def ask_for_class(upload: Upload, outcome: Outcome) -> None:
    give = partial(_Options(upload, outcome.used[0]).give_role, kind=roles.CLASS)
    columns, label = {name: name for name in outcome.candidates}, "Which column is the class?"
    widgets.select("which-class", columns, None, give, label=label, placeholder="Choose a column", width=320)


def show(upload: Upload, outcome: Outcome) -> None:
    part = outcome.used[0] if upload.in_view.holds == parts.CREDAL and outcome.used else upload.in_view
    is_new, preview = part not in outcome.previews, outcome.preview(part)
    if is_new:
        uploads.count_scans(upload)
    columns = preview.roles
    left, right = st.columns(2, gap="medium") if columns else (st.container(), st.container())
    with left:
        _show_options(upload, part, outcome, has_votes=any(role.kind == roles.VOTES for role in columns.values()))
        if columns and part.holds in PLACES:
            _show_role(upload, part, columns, bool(outcome.refusal))
    if columns:
        cells = {name: " · ".join(map(shown_cell, first)) for name, first in preview.first_rows.items()}
        rows = [[name, _described(role), cells[name]] for name, role in columns.items()]
        with right, st.container(height=340 if len(rows) > 8 else "content", border=False):
            markup.table("Columns", ["Column", "Role", "First rows"], rows)


def _show_parts(upload: Upload, part: Part) -> None:
    def look(position: int) -> None:
        uploads.choose(lambda upload: upload.look_at(upload.parts[position]))

    one_file = len(upload.files) == 1
    titles = dict(enumerate((one_file and other.inner) or other.name for other in upload.parts))
    label = "Sheet" if all(other.sheet for other in upload.parts) else "File"
    widgets.select("part", titles, upload.parts.index(part), look, label=label, width=_WIDTH)


def _show_options(upload: Upload, part: Part, outcome: Outcome, has_votes: bool) -> None:
    """The arguments of this table's reader."""
    options = _Options(upload, part)
    with controls():
        if part.holds == parts.CREDAL:
            for name, values in outcome.offered.items():
                has_default = name == "features" and values[0].casefold() == "x.csv"
                titles = {value: value for value in values}
                options.select(name, name.capitalize(), titles if has_default else {"": "Not chosen", **titles})
        else:
            if len(upload.parts) > 1:
                _show_parts(upload, part)
            options.select("holds", "It holds", _HOLDINGS, part.holds)
        if part.file.suffix not in _NOT_TEXT:
            about = "If the names look wrong, choose or type the encoding that the file was saved in."
            options.select("encoding", "Encoding", _ENCODINGS, help=about, accept_new_options=True)
        if part.holds == parts.TABLE:
            options.select("decimal", "Decimal mark", _DECIMALS)
        if part.holds == parts.TABLE and (has_votes or "s" in part.said):
            about = "The imprecise Dirichlet model imagines s more votes for an unknown class."
            options.number("s", "Caution s", 0.5, about)
        if part.holds == parts.ANSWERS:
            options.select("layout", "Layout", _LAYOUTS)
            options.text("separator", "Separator within a set", ";")
            options.text("missing", "Texts for “no answer”", "NA | skip", is_list=True)
            options.text("classes", "All the classes", "cat | dog | fox", is_list=True)
            about = "What counts if one annotator answers several times about one item."
            options.select("repeats", "Repeated answers", _REPEATS, help=about)
            about = "Each certainty is divided by this. For certainties from 1 to 7, type 7."
            options.number("scale", "Highest certainty (scale)", 1.0, about)


def _show_role(upload: Upload, part: Part, columns: dict[str, roles.Role], is_refused: bool) -> None:
    """A column's role, under plain controls that a keyboard or a finger can work."""
    options = _Options(upload, part)
    key = f"column@{session().serial}-{options.position}"

    def give(kind: str | None, subject: str) -> None:
        if kind:  # the column may have been chosen since the page last ran
            options.give_role(st.session_state[key], kind, subject)

    with controls():
        role = columns[st.selectbox("Column to change", list(columns), key=key, width=_WIDTH)]
        offered = {kind: _title(kind) for kind in PLACES[part.holds].roles}
        rivals = sum(other.kind == role.kind for other in columns.values())
        is_open = role.kind not in offered or (is_refused and role.kind in _ONE_COLUMN_EACH and rivals > 1)
        kind = None if is_open else role.kind
        widgets.select("role", offered, kind, partial(give, subject=role.subject), label="Its role", width=_WIDTH)
        if role.kind in _WITH_SUBJECT:
            about = "A class, a set such as a|b, or * for any class"
            box = partial(st.text_input, "Of which class", role.subject, help=about, width=_WIDTH)
            widgets.control(box, "subject", role.subject, partial(give, role.kind))


def _title(kind: str) -> str:
    return _TITLES.get(kind, kind.capitalize())


def _described(role: roles.Role) -> str:
    return f"{_title(role.kind)} of {role.subject}" if role.kind in _WITH_SUBJECT else _title(role.kind)
