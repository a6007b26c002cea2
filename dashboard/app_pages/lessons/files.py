"""What a teacher takes away: a lesson's source, and the whole course as one file."""

import streamlit as st

from core import InputError
from dashboard.hosts.file import course
from dashboard.lessons.steps import Lesson
from dashboard.ui.markup import literal


def offer_files(key: str, lesson: Lesson) -> None:
    label = "This lesson as a file to edit"
    st.download_button(label, lesson.source, f"{key}.toml", type="tertiary", on_click="ignore")
    if not st.button("The whole course as one file", type="tertiary"):
        return
    try:
        with st.spinner("Working out every step…"):
            html = course.export({}).html
    except InputError as refusal:
        st.error(literal(str(refusal)))
    else:
        st.download_button("Save course.html", html, "course.html", "text/html", type="primary", on_click="ignore")
