"""The teacher's panel of a room, and the veil over an answer that the room has not revealed."""

from urllib.parse import quote

import streamlit as st

from dashboard.hosts.streamlit import component
from dashboard.lesson_reader.steps import Lesson
from dashboard.page_parts.settings import PageSettings
from dashboard.pictures.shared.payload import Picture


def show_room(settings: PageSettings, lessons: dict[str, Lesson], key: str, number: int, revealed: bool) -> None:
    """Tell the panel which step is on screen, or 0 for a sheet. It reports the room's step, where that differs."""
    content = {
        "lesson": key,
        "step": number,
        "revealed": revealed,
        "isAside": not number and "sheet" in settings.texts,
        "steps": {name: len(lesson.steps) for name, lesson in lessons.items()},
    }
    with st.container(key="room"):
        component.show(Picture("room/room.js", content), settings, key="room")


def veil(key: str, number: int) -> str:
    """Only the browser knows whether it holds a room, so a revealed step is unseen until the panel lets it show.

    This rule arrives before the step, and goes when a run has replaced it. Pictures redraw later than that, so each
    carries the returned name as ``reveals`` in its content, and ``results.css`` hides it while it shows that content.
    """
    name = quote(f"{key}/{number}", safe="!'()*")  # as encodeURIComponent writes it
    allowed = f'[data-may-show="all"], [data-may-show~="{name}"]'
    st.html(f"<style>:root:not({allowed}) .st-key-lesson {{ opacity: 0; }}</style>")
    return name
