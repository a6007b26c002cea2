"""What a teacher takes away: a lesson's source, and the course or some of its lessons as one file."""

import streamlit as st

from core import InputError
from dashboard.hosts.file import course
from dashboard.lesson_reader.steps import Lesson
from dashboard.page_parts.markup import literal


def offer_files(key: str, lessons: dict[str, Lesson]) -> None:
    label = "This lesson as a file to edit"
    st.download_button(label, lessons[key].source, f"{key}.toml", type="tertiary", on_click="ignore")
    with st.popover("Hand out the course", type="tertiary"):
        _offer_course(lessons)


def _offer_course(lessons: dict[str, Lesson]) -> None:
    action, outcome = st.empty(), st.container()  # above the list, which may be longer than the popover
    st.caption("Tick the lessons to hand out. The file opens in a browser, with no server.")
    chosen = [key for key, lesson in lessons.items() if st.checkbox(literal(lesson.title), True, f"hand-out-{key}")]
    is_whole = len(chosen) == len(lessons)
    sources = [lessons[key].source for key in chosen]
    if action.button("The whole course as one file" if is_whole else "These lessons as one file", disabled=not chosen):
        try:
            with outcome, st.spinner("Working out every step…"):
                st.session_state["course-file"] = sources, course.export({}, None if is_whole else chosen).html
        except InputError as refusal:
            outcome.error(literal(str(refusal)))
    made_from, html = st.session_state.get("course-file", (None, ""))  # the page may run again before it is saved
    if made_from == sources:
        action.download_button("Save course.html", html, "course.html", "text/html", type="primary", on_click="ignore")
