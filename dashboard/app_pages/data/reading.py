"""How an upload was understood, and the controls that change it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.crowd import FUSION_RULES
from core.readers import DEFAULTS, ROLES_IN, WHOLE_UPLOAD, Outcome, Upload, roles
from core.readers import upload_parts as parts
from dashboard.page_parts import markup
from dashboard.page_parts.shell import controls

from . import uploads

ROLES = {
    "item": "Item",
    "annotator": "Annotator",
    "answer": "Answer",
    "certainty": "Certainty",
    roles.FEATURE: "Feature",
    roles.CLASS: "Class",
    roles.TRUTH: "True class",
    roles.MASS: "Mass",
    roles.VOTES: "Votes",
    roles.IGNORE: "Left out",
}
_HOLDINGS = {
    parts.TABLE: "Features and labels",
    parts.ANSWERS: "Annotators' answers",
    parts.FEATURES: "The items' features",
    parts.TRUTH: "The items' true classes",
    parts.NOTHING: "Nothing of use",
}
_LAYOUTS = {"answer rows": "A row an answer", "item rows": "A row an item", "annotator rows": "A row an annotator"}
_ONE_COLUMN_EACH = (roles.CLASS, roles.TRUTH, "item", "annotator", "certainty")
_WIDTH = 190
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


def _control(widget: Callable[..., Any], table: str, name: str, label: str, *values: Any, **more: Any) -> None:
    """A widget for one choice about one table. Values go in as arguments, which reach it in a closed expander."""
    key = f"option-{name}-{uploads.serial()}@{table}"

    def choose() -> None:
        value = st.session_state[key]
        if name in ("missing", "classes"):
            value = [text.strip() for text in value.split("|") if text.strip()]
        if name == "dataset":
            uploads.say(table, "features", None)
        if name == "holds":  # the table stays in view, whatever it now holds
            uploads.say(WHOLE_UPLOAD, "front", table)
        uploads.say(table, name, None if value in (DEFAULTS.get(name), "", []) else value)

    widget(label, *values, key=key, on_change=choose, width=_WIDTH, **more)


def _select(table: str, name: str, label: str, titles: dict[str, str], value: str | None, **more: Any) -> None:
    """The first title is the default."""
    value = value or next(iter(titles))
    titles = {**titles, value: titles.get(value, value)}
    more["format_func"] = lambda option: titles.get(option, option)
    _control(st.selectbox, table, name, label, list(titles), list(titles).index(value), **more)


def _number(upload: Upload, table: str, name: str, label: str, step: float, about: str) -> None:
    """It has no bounds: the reader says what is wrong with a value."""
    value = upload.choices.get(table, name, DEFAULTS[name])
    _control(st.number_input, table, name, label, value=value, step=step, format="%g", help=about)


def show_fusion_options(upload: Upload, table: str) -> None:
    rules = {key: FUSION_RULES[key].name for key in [DEFAULTS["rule"], *FUSION_RULES]}
    _select(table, "rule", "Rule that fuses the answers", rules, upload.choices.get(table, "rule"))
    about = "How far any answer is trusted, from 0 to 1. Below 1, no answer rules a class out."
    _number(upload, table, "reliability", "Reliability", 0.05, about)


def show(upload: Upload, outcome: Outcome) -> None:
    if not outcome.columns:
        _show_options(upload, outcome)
        return
    left, right = st.columns(2, gap="medium")
    with left:
        _show_options(upload, outcome)
        _show_role(outcome)
    rows = [[name, _described(preview.role), preview.first_rows] for name, preview in outcome.columns.items()]
    with right, st.container(height=340 if len(rows) > 8 else "content", border=False):
        markup.table("Columns", ["Column", "Role", "First rows"], rows)


def _show_options(upload: Upload, outcome: Outcome) -> None:
    """Only the choices that this table leaves open."""
    table = outcome.used.get(parts.CREDAL, outcome.front)
    listed = {name: dict(zip(values, values, strict=True)) for name, values in outcome.open_options.items()}

    def select(name: str, label: str, titles: dict[str, str], **more: Any) -> None:
        _select(table, name, label, titles, upload.choices.get(table, name), **more)

    with controls():
        if len(upload.parts) > 1 and outcome.holds != parts.CREDAL:
            one_file = len(upload.files) == 1
            titles = {name: (one_file and (part.sheet or part.member)) or name for name, part in upload.parts.items()}
            label = "Sheet" if all(part.sheet for part in upload.parts.values()) else "File"
            _select(WHOLE_UPLOAD, "front", label, titles, outcome.front)
        if outcome.holds != parts.CREDAL:
            _select(table, "holds", "It holds", _HOLDINGS, outcome.holds)
        if "dataset" in listed:
            select("dataset", "Dataset", {"": "Not chosen", **listed["dataset"]})
        if "features" in listed:
            has_default = outcome.open_options["features"][0].casefold() == "x.csv"
            select("features", "Features", {**({} if has_default else {"": "Not chosen"}), **listed["features"]})
        if "encoding" in listed:
            about = "This file is not UTF-8. If its names look wrong, choose or type the encoding it was saved in."
            select("encoding", "Encoding", _ENCODINGS, help=about, accept_new_options=True)
        if "decimal" in listed:
            select("decimal", "Decimal mark", _DECIMALS)
        if "s" in listed:
            about = "The imprecise Dirichlet model imagines s more votes for an unknown class."
            _number(upload, table, "s", "Caution s", 0.5, about)
        if outcome.holds == parts.ANSWERS:
            select("layout", "Layout", _LAYOUTS)
            _show_spellings(upload, table)
        if parts.ANSWERS in outcome.used:
            about = "Each certainty is divided by this. For certainties from 1 to 7, type 7."
            _number(upload, outcome.used[parts.ANSWERS], "scale", "Highest certainty (scale)", 1.0, about)


def _show_spellings(upload: Upload, table: str) -> None:
    for name, label, example in [
        ("separator", "Separator within a set", "such as ;"),
        ("missing", "Texts for “no answer”", "such as NA | skip"),
        ("classes", "All the classes", "such as cat | dog | fox"),
    ]:
        value = upload.choices.get(table, name, "")
        text = value if isinstance(value, str) else " | ".join(value)
        _control(st.text_input, table, name, label, text, placeholder=example)


def _show_role(outcome: Outcome) -> None:
    """A column's role, under plain controls that a keyboard or a finger can work."""
    with controls():
        key = _column_key(outcome)
        column = st.selectbox("Column to change", list(outcome.columns), key=key, width=_WIDTH)
        role, offered = outcome.columns[column].role, ROLES_IN[outcome.holds]
        rivals = sum(preview.role.kind == role.kind for preview in outcome.columns.values())
        is_settled = role.kind in offered and not (outcome.refusal and role.kind in _ONE_COLUMN_EACH and rivals > 1)
        shown = (key, column, role.kind, role.subject, is_settled)
        if st.session_state.get("role shown") != shown:  # not by an edit, after which new keys would lose the focus
            st.session_state["role keys"] = st.session_state.get("role keys", 0) + 1
            st.session_state["role shown"] = shown
        kind_key, subject_key = _role_keys()
        edit: dict[str, Any] = {"on_change": _set_role, "width": _WIDTH}
        place = offered.index(role.kind) if is_settled else None
        st.selectbox("Its role", offered, place, ROLES.__getitem__, kind_key, **edit)
        if role.kind in _WITH_SUBJECT:
            about = "A class, a set such as a|b, or * for any class"
            st.text_input("Of which class", role.subject, key=subject_key, help=about, **edit)


def _described(role: roles.Role) -> str:
    return f"{ROLES[role.kind]} of {role.subject}" if role.kind in _WITH_SUBJECT else ROLES[role.kind]


def _column_key(outcome: Outcome) -> str:
    return f"column-{uploads.serial()}@{outcome.front}"


def _role_keys() -> tuple[str, str]:
    return f"role-{st.session_state['role keys']}", f"subject-{st.session_state['role keys']}"


def _set_role() -> None:
    """Callbacks stay in the session, so they look the upload up instead of holding it."""
    kind_key, subject_key = _role_keys()
    upload, kind = uploads.current(), st.session_state[kind_key]
    if not (upload and kind and (outcome := upload.outcome)):
        return
    column = st.session_state[_column_key(outcome)]  # it may have been chosen since the page last ran
    is_wide = upload.choices.get(outcome.front, "layout") is not None
    has_one_column = kind in _ONE_COLUMN_EACH or (kind == "answer" and not is_wide)
    chosen = upload.choices.get(outcome.front, "roles", {})
    chosen = {name: role for name, role in chosen.items() if not (has_one_column and role == kind)}
    subject = (st.session_state.get(subject_key) or roles.likely_subject(column)) if kind in _WITH_SUBJECT else ""
    uploads.say(outcome.front, "roles", chosen | {column: str(roles.Role(kind, subject))})
    st.session_state["role shown"] = (_column_key(outcome), column, kind, subject, True)
