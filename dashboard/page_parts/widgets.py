"""Widgets that show a value which is kept elsewhere, and the file picker.

A callback stays in the session for hours, so it must not refer to a dataset or a file: see ``budget``.
"""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from core import InputError
from core.readers import File
from dashboard.streamlit_internals import sessions

from . import markup
from .session import session


def control(widget: Callable[..., Any], name: str, shown: Any, on_edit: Callable[[Any], None], **options: Any) -> None:
    """Draw a widget whose ``options`` make it show ``shown``.

    When that value changes other than by this widget, a new edition takes its place. A value is never pushed into a
    widget: one in a closed popover would miss it, mount later with another value, and report that as an edit.
    """
    state = session()
    if state.shown.setdefault(name, shown) != shown:
        state.shown[name] = shown
        state.editions[name] += 1
    key = f"{name}@{state.editions[name]}"

    def edit() -> None:
        if (value := st.session_state[key]) != state.shown[name]:
            state.shown[name] = value
            on_edit(value)

    widget(key=key, on_change=edit, **options)


def select(name: str, titles: Mapping[Any, str], shown: Any, on_edit: Callable[[Any], None], **options: Any) -> None:
    """``titles`` names each choice. The box is empty if ``shown`` is none of them."""
    options.update(options=list(titles), format_func=lambda choice: titles.get(choice, choice))
    control(st.selectbox, name, shown, on_edit, index=list(titles).index(shown) if shown in titles else None, **options)


def drop_zone(
    label: str, place: str, take: Callable[[list[File]], list[str] | None], about: Any = None, several: bool = False
) -> None:
    """A file picker that empties itself.

    The notes that ``take`` returns, or its refusal, stay under it until the next drop, or until ``about`` changes.
    """
    state, name = session(), f"picker-{place}"
    if picked := st.file_uploader(label, accept_multiple_files=several, key=f"{name}@{state.editions[name]}"):
        picked = picked if isinstance(picked, list) else [picked]
        files = [File(file.name.replace("%22", '"'), file.getvalue()) for file in picked]  # as a browser sends "
        with st.spinner("Reading"):
            try:
                state.replies[place] = about, take(files), ""
            except InputError as cause:
                state.replies[place] = about, None, f"“{files[0].name}” was not added. {cause}"
            state.editions[name] += 1
            sessions.forget_picked(picked)
        st.rerun()
    was_about, notes, refusal = state.replies.get(place, (about, None, ""))
    if was_about == about and refusal:
        st.error(markup.literal(refusal))
    elif was_about == about and notes:
        markup.bullets(notes)
