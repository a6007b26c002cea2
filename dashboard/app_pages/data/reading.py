"""How an upload was understood, and the controls that change it."""

import io
from typing import Any
from zipfile import ZipFile

import streamlit as st

from core.belief import RULES
from core.data import File, roles
from dashboard.pictures.shared.fields import PRIOR
from dashboard.ui import markup
from dashboard.ui.shell import controls

from . import uploads
from .answer_files import DEFAULT_RULE, DEFAULT_SCALE
from .upload_reader import DEFAULT_S, Outcome, Upload

FORMS = {
    "classes.csv": ("One class a row", "class", "apple", "A column of names or numbers, beside the features."),
    "sets.csv": ("Sets of classes", "label", "apple|pear", "“?” or an empty cell: any class."),
    "masses.csv": ("Masses", "m(apple), m(*)", "0.8, 0.2", "m(*) is the mass on any class."),
    "votes.csv": ("Votes", "votes(apple), votes(pear)", "5, 1", "Few votes give a vague label."),
    "credal": (
        "Credal layout",
        "none",
        "0;0.8;0;0.2",
        "Features in X.csv and masses in y.csv, as in some public sets.",
    ),
    "answers": (
        "Annotators' answers",
        "item, annotator, answer, certainty",
        "7, Ada, apple|pear, 0.8",
        "One answer a row, and the items' features in a second table.",
    ),
}
ROLES = {
    roles.FEATURE: "Feature",
    roles.CLASS: "Class",
    roles.TRUTH: "True class",
    roles.MASS: "Mass",
    roles.VOTES: "Votes",
    roles.IGNORE: "Left out",
}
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


def show_forms() -> None:
    with st.container(key="cards-forms"):
        for name, (title, header, cell, remark) in FORMS.items():
            with st.container(border=True, height="stretch"):
                st.markdown(f"**{title}**\n\nHeader: `{header}`  \nA row: `{cell}`")
                markup.remark(remark)
                files = uploads.template(name)
                with st.container(horizontal=True, gap="small"):
                    st.button("Try it", key=f"try-{name}", on_click=uploads.receive, args=[files])
                    saved = files[0] if len(files) == 1 else _zipped(name, files)
                    st.download_button("Template", saved.content, saved.name, key=f"save-{name}", on_click="ignore")


def _zipped(name: str, files: list[File]) -> File:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for file in files:
            with archive.open(file.name, "w") as part:
                part.write(file.content)
    return File(f"{name}.zip", content.getvalue())


def _set_option(name: str, key: str, default: Any) -> None:
    """Callbacks stay in the session, so they look the upload up instead of holding it."""
    if not (upload := uploads.current()):
        return
    options = upload.options
    options.pop(name, None)
    if st.session_state[key] not in (default, None):
        options[name] = st.session_state[key]
    if name == "dataset":
        options.pop("features", None)


def _select(upload: Upload, name: str, label: str, titles: dict[str, str], **more: Any) -> None:
    """The first title is the default. Values go in as arguments, which reach a widget in a closed expander."""
    key, default = f"option-{name}-{uploads.serial()}", next(iter(titles))
    value = upload.options.get(name, default)
    titles = {**titles, value: titles.get(value, value)}
    more.update(key=key, on_change=_set_option, args=(name, key, default), width=220)
    st.selectbox(label, list(titles), list(titles).index(value), lambda option: titles.get(option, option), **more)


def show_options(upload: Upload, outcome: Outcome) -> None:
    """Only the choices that this file leaves open."""
    listed = {name: dict(zip(values, values, strict=True)) for name, values in outcome.choices.items()}
    with controls():
        if "dataset" in listed:
            _select(upload, "dataset", "Dataset", {"": "Not chosen", **listed["dataset"]})
        if "features" in listed:
            has_default = outcome.choices["features"][0].casefold() == "x.csv"
            _select(
                upload, "features", "Features", {**({} if has_default else {"": "Not chosen"}), **listed["features"]}
            )
        if "sheet" in listed:
            _select(upload, "sheet", "Sheet", {"": "The first with numbers", **listed["sheet"]})
        if "encoding" in listed:
            about = "This file is not UTF-8. If its names look wrong, choose or type the encoding it was saved in."
            _select(upload, "encoding", "Encoding", _ENCODINGS, help=about, accept_new_options=True)
        if "decimal" in listed:
            _select(upload, "decimal", "Decimal mark", _DECIMALS)
        if "s" in listed:
            key = f"option-s-{uploads.serial()}"
            st.number_input(
                "Caution s",
                float(PRIOR.low),
                float(PRIOR.high),
                upload.options.get("s", DEFAULT_S),
                PRIOR.step,
                "%g",
                key,
                help="The imprecise Dirichlet model imagines s more votes for an unknown class.",
                on_change=_set_option,
                args=("s", key, DEFAULT_S),
                width=220,
            )


def show_fusion_options(upload: Upload) -> None:
    rules = {key: RULES[key].name for key in [DEFAULT_RULE, *RULES]}
    key = f"option-scale-{uploads.serial()}"
    with controls():
        _select(upload, "rule", "Rule that fuses the answers", rules)
        st.number_input(
            "Highest certainty (the scale)",
            min_value=0.01,
            value=float(upload.options.get("scale", DEFAULT_SCALE)),
            step=1.0,
            format="%g",
            key=key,
            help="Each certainty is divided by this. For certainties from 1 to 7, type 7.",
            on_change=_set_option,
            args=("scale", key, DEFAULT_SCALE),
            width=220,
        )


def show_roles(outcome: Outcome) -> None:
    """Each column's role, under plain controls that a keyboard or a finger can work."""
    with controls():
        column = st.selectbox("Column to change", list(outcome.columns), key=_column_key(), width=220)
        role = outcome.columns[column].role
        shown = (uploads.serial(), column, role.kind, role.subject)
        if st.session_state.get("role shown") != shown:  # not by an edit, after which new keys would lose the focus
            st.session_state["role keys"] = st.session_state.get("role keys", 0) + 1
            st.session_state["role shown"] = shown
        kind_key, subject_key = _role_keys()
        edit: dict[str, Any] = {"on_change": _set_role, "width": 220}
        st.selectbox("Its role", list(ROLES), list(ROLES).index(role.kind), ROLES.__getitem__, kind_key, **edit)
        if role.kind in _WITH_SUBJECT:
            about = "A class, a set such as a|b, or * for any class"
            st.text_input("Of which class", role.subject, key=subject_key, help=about, **edit)
    rows = [[name, _described(preview.role), preview.first_rows] for name, preview in outcome.columns.items()]
    with st.container(height=300 if len(rows) > 8 else "content", border=False):
        markup.table("Columns", ["Column", "Role", "First rows"], rows)


def _described(role: roles.Role) -> str:
    return f"{ROLES[role.kind]} of {role.subject}" if role.kind in _WITH_SUBJECT else ROLES[role.kind]


def _column_key() -> str:
    return f"column-{uploads.serial()}"


def _role_keys() -> tuple[str, str]:
    return f"role-{st.session_state['role keys']}", f"subject-{st.session_state['role keys']}"


def _set_role() -> None:
    if not (upload := uploads.current()):
        return
    column = st.session_state[_column_key()]  # it may have been chosen since the page last ran
    kind_key, subject_key = _role_keys()
    kind, chosen = st.session_state[kind_key], upload.options.setdefault("roles", {})
    if kind in (roles.CLASS, roles.TRUTH):  # the column that had this role gives it up
        for name in [name for name, role in chosen.items() if role == kind]:
            del chosen[name]
    subject = (st.session_state.get(subject_key) or roles.likely_subject(column)) if kind in _WITH_SUBJECT else ""
    chosen[column] = str(roles.Role(kind, subject))
    st.session_state["role shown"] = (uploads.serial(), column, kind, subject)
