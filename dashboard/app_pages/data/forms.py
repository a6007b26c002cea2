"""The ways to write labels, each with a template to try or save."""

import io
from zipfile import ZipFile

import streamlit as st

from core.readers import File
from dashboard.page_parts import markup

from . import uploads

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


def show() -> None:
    with st.container(key="cards-forms"):
        for name, (title, header, cell, remark) in FORMS.items():
            with st.container(border=True, height="stretch"):
                st.markdown(f"**{title}**\n\nHeader: `{header}`  \nA row: `{cell}`")
                markup.remark(remark)
                files = uploads.template(name)
                with st.container(horizontal=True, gap="small"):
                    st.button("Try it", key=f"try-{name}", on_click=uploads.try_template, args=[name])
                    saved = files[0] if len(files) == 1 else _zipped(name, files)
                    st.download_button("Template", saved.content, saved.name, key=f"save-{name}", on_click="ignore")


def _zipped(name: str, files: list[File]) -> File:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for file in files:
            with archive.open(file.name, "w") as part:
                part.write(file.content)
    return File(f"{name}.zip", content.getvalue())
