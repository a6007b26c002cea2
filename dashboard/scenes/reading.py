"""How an upload was understood, and the controls that change it."""

import io
from typing import Any
from zipfile import ZipFile

import pandas as pd
import streamlit as st

from core.data.readers import roles
from core.data.readers.cells import Kind
from core.data.readers.files import File

from .. import markup, uploads
from ..fields import PRIOR
from ..uploads import Upload

FORMS = {
    "classes.csv": ("One class a row", "class", "apple", "A column of names or numbers."),
    "sets.csv": ("Sets of classes", "label", "apple|pear", "“?” or an empty cell: any class."),
    "masses.csv": ("Masses", "m(apple), m(*)", "0.8, 0.2", "m(*) is the mass on any class."),
    "votes.csv": ("Votes", "votes(apple), votes(pear)", "5, 1", "Few votes give a vague label."),
    "credal": ("Credal layout", "X.csv, y.csv", "0;0.8;0;0.2", "As in the public credal datasets."),
}
ROLES = {
    roles.FEATURE: "Feature",
    roles.CLASS: "Class",
    roles.TRUTH: "True class",
    roles.MASS: "Mass",
    roles.VOTES: "Votes",
    roles.IGNORE: "Left out",
}
_DECIMALS = {"": "From the file", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def show_forms() -> None:
    with st.container(key="cards-forms"):
        for name, (title, header, cell, remark) in FORMS.items():
            with st.container(border=True, height="stretch"):
                st.markdown(f"**{title}**\n\n`{header}`  \n`{cell}`")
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


def _option(upload: Upload, widget: Any, name: str, label: str, default: Any, **options: Any) -> None:
    key = f"option-{name}-{st.session_state['uploads']}"
    st.session_state[key] = upload.options.get(name, default)

    def change() -> None:
        upload.options.pop(name, None)
        if name == "sheet":
            upload.options.pop("roles", None)
        if st.session_state[key] != default:
            upload.options[name] = st.session_state[key]

    widget(label, key=key, on_change=change, width=200, **options)


def show_options(upload: Upload) -> None:
    """Only the choices that this file leaves open."""
    if len(upload.sheets) > 1:
        title = {"": "The first with numbers"}
        options = {"options": ["", *upload.sheets], "format_func": lambda sheet: title.get(sheet, sheet)}
        _option(upload, st.selectbox, "sheet", "Sheet", "", **options)
    found = upload.roles()
    if any(column.counts[Kind.POINT_OR_THOUSANDS :].any() for column in found):
        _option(upload, st.selectbox, "decimal", "Decimal mark", "", options=list(_DECIMALS), format_func=_DECIMALS.get)
    if any(role.kind == roles.VOTES for role in found.values()):
        bounds = {"min_value": float(PRIOR.low), "max_value": float(PRIOR.high), "step": PRIOR.step, "format": "%g"}
        about = "The imprecise Dirichlet model imagines s more votes for an unknown class."
        _option(upload, st.number_input, "s", "Caution s", PRIOR.default, help=about, **bounds)


def show_roles(upload: Upload) -> None:
    found = upload.roles()
    shown = pd.DataFrame(
        {
            "Column": [column.name for column in found],
            "Role": [ROLES[role.kind] for role in found.values()],
            "Of": [role.subject for role in found.values()],
            "First rows": [",  ".join(cell[:20] or "∙" for cell in column.cells[:5].to_pylist()) for column in found],
        }
    )
    # A new key after each edit lets the guesses for the other columns adapt to it.
    key = f"roles-{st.session_state['uploads']}-{st.session_state.get('role edits', 0)}"

    def change() -> None:
        for row, edit in st.session_state[key]["edited_rows"].items():
            choose_role(upload, **{**shown.iloc[int(row)].to_dict(), **edit})
        st.session_state["role edits"] = st.session_state.get("role edits", 0) + 1

    columns = {
        "Role": st.column_config.SelectboxColumn(options=list(ROLES.values()), required=True, width=100),
        "Of": st.column_config.TextColumn(help="For masses and votes: a class, a set such as a|b, or * for any class"),
    }
    st.data_editor(
        shown, key=key, on_change=change, hide_index=True, disabled=["Column", "First rows"], column_config=columns
    )


def choose_role(upload: Upload, **row: str) -> None:
    kind = next(kind for kind, label in ROLES.items() if label == row["Role"])
    chosen = upload.options.setdefault("roles", {})
    if kind in (roles.CLASS, roles.TRUTH):  # the column that had this role gives it up
        for name in [name for name, role in chosen.items() if role == kind]:
            del chosen[name]
    chosen[row["Column"]] = str(roles.Role(kind, row["Of"] or roles.likely_subject(row["Column"])))
