"""How an upload was understood, and the controls that change it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.crowd import FUSION_RULES
from core.readers import PLACES, Outcome, Part, Upload, roles
from core.readers import upload_parts as parts
from dashboard.page_parts import markup
from dashboard.page_parts.session import session
from dashboard.page_parts.shell import controls

from . import uploads

DEFAULTS: dict[str, Any] = {"s": 2.0, "rule": "average", "scale": 1.0, "reliability": 1.0, "layout": "answer rows"}
FUSION = ("rule", "reliability")
ROLES = {
    "item": "Item",
    "annotator": "Annotator",
    "answer": "Answer",
    "certainty": "Certainty",
    roles.FEATURE: "Feature",
    roles.CATEGORY: "Category",
    roles.ID: "Id",
    roles.TEXT: "Text to show",
    roles.CLASS: "Class",
    roles.TRUTH: "True class",
    roles.MASS: "Mass",
    roles.VOTES: "Votes",
    roles.IGNORE: "Left out",
}
_HOLDINGS = {name: place.title.capitalize() for name, place in PLACES.items() if place.roles}
_HOLDINGS[parts.NOTHING] = "Nothing of use"
_REPEATS = {"": "Not chosen", "all": "All count", "last": "The last counts"}
_LAYOUTS = {"answer rows": "A row an answer", "item rows": "A row an item", "annotator rows": "A row an annotator"}
_ONE_COLUMN_EACH = (roles.CLASS, roles.TRUTH, roles.ID, "item", "annotator", "certainty")
_WIDTH = 190
_LONGEST_CELL = 26  # room for any float in full
_PLAIN_ENCODINGS = (None, "ascii", "utf-8", "utf-8-sig")
_WITH_SUBJECT = (roles.MASS, roles.VOTES)
_DECIMALS = {"": "From the file", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_ENCODINGS = {
    "": "Not chosen",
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


def in_page_words(message: str) -> str:
    """A reader's message, with the roles that it advises as this page calls them."""
    for role, title in ROLES.items():
        message = message.replace(f"role “{role}”", f"role “{title}”")
    return message


def shown_cell(cell: str) -> str:
    """A long cell loses its middle, so that a number keeps its exponent."""
    if len(cell) > _LONGEST_CELL:
        return f"{cell[:16]}…{cell[-8:]}"
    return cell or "(empty)"


class _Options:
    """The controls about one part. They hold its position, since a callback must not keep a file alive."""

    def __init__(self, upload: Upload, part: Part) -> None:
        self.position, self.said = upload.parts.index(part), part.said

    def control(self, widget: Callable[..., Any], name: str, label: str, *values: Any, **more: Any) -> None:
        """Values go in as arguments, which reach a widget in a closed expander."""
        position = self.position
        key = f"option-{name}-{uploads.serial()}@{position}"

        def choose() -> None:
            value = st.session_state[key]
            if name in ("missing", "classes"):
                value = [text.strip() for text in value.split("|") if text.strip()]
            if name == "dataset":
                uploads.say(position, "features", None)
            uploads.say(position, name, None if value in (DEFAULTS.get(name), "", []) else value)

        widget(label, *values, key=key, on_change=choose, width=_WIDTH, **more)

    def select(self, name: str, label: str, titles: dict[str, str], value: str = "", **more: Any) -> None:
        """The first title is the default."""
        value = value or self.said.get(name) or next(iter(titles))
        titles = {**titles, value: titles.get(value, value)}
        more["format_func"] = lambda option: titles.get(option, option)
        self.control(st.selectbox, name, label, list(titles), list(titles).index(value), **more)

    def number(self, name: str, label: str, step: float, about: str) -> None:
        """It has no bounds: the reader says what is wrong with a value."""
        value = self.said.get(name, DEFAULTS[name])
        self.control(st.number_input, name, label, value=value, step=step, format="%g", help=about)

    def text(self, name: str, label: str, example: str) -> None:
        value = self.said.get(name, "")
        text = value if isinstance(value, str) else " | ".join(value)
        self.control(st.text_input, name, label, text, placeholder=f"such as {example}")


def show_fusion_options(upload: Upload, part: Part) -> None:
    options = _Options(upload, part)
    rules = {key: FUSION_RULES[key].name for key in [DEFAULTS["rule"], *FUSION_RULES]}
    options.select("rule", "Rule that fuses the answers", rules)
    about = "How far any answer is trusted, from 0 to 1. Below 1, no answer rules a class out."
    options.number("reliability", "Reliability", 0.05, about)


def ask_for_class(upload: Upload, outcome: Outcome) -> None:
    position = upload.parts.index(outcome.used[0])
    key = f"which-class@{uploads.serial()}-{position}"

    def choose() -> None:
        if column := st.session_state[key]:
            _give_role(position, column, roles.Role(roles.CLASS))

    label = "Which column is the class?"
    st.selectbox(label, outcome.candidates, None, key=key, on_change=choose, placeholder="Choose a column", width=320)


def show(upload: Upload, outcome: Outcome) -> None:
    part = outcome.used[0] if upload.in_view.holds == parts.CREDAL and outcome.used else upload.in_view
    is_new, preview = part not in outcome.previews, outcome.preview(part)
    if is_new:
        uploads.count_scans(upload)
    columns, encoding = preview.roles, preview.assumed_encoding
    is_unread = not columns and "encoding" in outcome.refusal
    left, right = st.columns(2, gap="medium") if columns else (st.container(), st.container())
    with left:
        _show_options(upload, part, outcome, asks_encoding=is_unread or encoding not in _PLAIN_ENCODINGS)
        if columns and part.holds in PLACES:
            _show_role(upload, part, columns, bool(outcome.refusal))
    if columns:
        cells = {name: " · ".join(map(shown_cell, first)) for name, first in preview.first_rows.items()}
        rows = [[name, _described(role), cells[name]] for name, role in columns.items()]
        with right, st.container(height=340 if len(rows) > 8 else "content", border=False):
            markup.table("Columns", ["Column", "Role", "First rows"], rows)


def _show_parts(upload: Upload, part: Part) -> None:
    one_file = len(upload.files) == 1
    titles = [(one_file and other.inner) or other.name for other in upload.parts]
    label = "Sheet" if all(other.sheet for other in upload.parts) else "File"
    key = f"part@{uploads.serial()}"

    def look() -> None:
        uploads.look_at(st.session_state[key])

    position = upload.parts.index(part)
    st.selectbox(label, range(len(titles)), position, titles.__getitem__, key, on_change=look, width=_WIDTH)


def _show_options(upload: Upload, part: Part, outcome: Outcome, asks_encoding: bool) -> None:
    """Only the choices that this table leaves open."""
    options = _Options(upload, part)
    left_open = outcome.open_options if part in outcome.used[:1] else {}
    listed = {name: dict(zip(values, values, strict=True)) for name, values in left_open.items()}
    with controls():
        if part.holds != parts.CREDAL:
            if len(upload.parts) > 1:
                _show_parts(upload, part)
            options.select("holds", "It holds", _HOLDINGS, part.holds)
        if "dataset" in listed:
            options.select("dataset", "Dataset", {"": "Not chosen", **listed["dataset"]})
        if "features" in listed:
            unchosen = {} if left_open["features"][0].casefold() == "x.csv" else {"": "Not chosen"}
            options.select("features", "Features", unchosen | listed["features"])
        if asks_encoding or "encoding" in listed or "encoding" in part.said:
            about = "If the names look wrong, choose or type the encoding that the file was saved in."
            options.select("encoding", "Encoding", _ENCODINGS, help=about, accept_new_options=True)
        if "decimal" in listed:
            options.select("decimal", "Decimal mark", _DECIMALS)
        if "s" in listed:
            about = "The imprecise Dirichlet model imagines s more votes for an unknown class."
            options.number("s", "Caution s", 0.5, about)
        if part.holds == parts.ANSWERS:
            options.select("layout", "Layout", _LAYOUTS)
            options.text("separator", "Separator within a set", ";")
            options.text("missing", "Texts for “no answer”", "NA | skip")
            options.text("classes", "All the classes", "cat | dog | fox")
            about = "What counts if one annotator answers several times about one item."
            options.select("repeats", "Repeated answers", _REPEATS, help=about)
            about = "Each certainty is divided by this. For certainties from 1 to 7, type 7."
            options.number("scale", "Highest certainty (scale)", 1.0, about)


def _show_role(upload: Upload, part: Part, columns: dict[str, roles.Role], is_refused: bool) -> None:
    """A column's role, under plain controls that a keyboard or a finger can work."""
    state, position = session(), upload.parts.index(part)
    with controls():
        key = _column_key(position)
        column = st.selectbox("Column to change", list(columns), key=key, width=_WIDTH)
        role, offered = columns[column], PLACES[part.holds].roles
        rivals = sum(other.kind == role.kind for other in columns.values())
        is_settled = role.kind in offered and not (is_refused and role.kind in _ONE_COLUMN_EACH and rivals > 1)
        shown = (key, column, role.kind, role.subject, is_settled)
        if state.role_shown != shown:  # not by an edit, after which new keys would lose the focus
            state.role_shown, state.role_edition = shown, state.role_edition + 1
        kind_key, subject_key = _role_keys()
        edit: dict[str, Any] = {"on_change": _edit_role, "args": [position], "width": _WIDTH}
        place = offered.index(role.kind) if is_settled else None
        st.selectbox("Its role", offered, place, ROLES.__getitem__, kind_key, **edit)
        if role.kind in _WITH_SUBJECT:
            about = "A class, a set such as a|b, or * for any class"
            st.text_input("Of which class", role.subject, key=subject_key, help=about, **edit)


def _described(role: roles.Role) -> str:
    return f"{ROLES[role.kind]} of {role.subject}" if role.kind in _WITH_SUBJECT else ROLES[role.kind]


def _column_key(position: int) -> str:
    return f"column-{uploads.serial()}@{position}"


def _role_keys() -> tuple[str, str]:
    return f"role-{session().role_edition}", f"subject-{session().role_edition}"


def _edit_role(position: int) -> None:
    kind_key, subject_key = _role_keys()
    if kind := st.session_state[kind_key]:
        column = st.session_state[_column_key(position)]  # it may have been chosen since the page last ran
        subject = (st.session_state.get(subject_key) or roles.likely_subject(column)) if kind in _WITH_SUBJECT else ""
        _give_role(position, column, roles.Role(kind, subject))
        session().role_shown = (_column_key(position), column, kind, subject, True)


def _give_role(position: int, column: str, role: roles.Role) -> None:
    if upload := uploads.current():
        said = upload.parts[position].said
        has_one_column = role.kind in _ONE_COLUMN_EACH or (role.kind == "answer" and "layout" not in said)
        kept = {name: old for name, old in said.get("roles", {}).items() if not (has_one_column and old == role.kind)}
        uploads.say(position, "roles", kept | {column: str(role)})
