"""The one row above a page: its title, its lead, and its buttons."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.readers import counted

from .session import session


class TitleRow:
    """The page's own popovers come first among the ``buttons``."""

    def __init__(self, title: str, lead: str) -> None:
        self._title, self._lead = title, lead
        self._popovers: dict[str, DeltaGenerator] = {}
        # The ending of the last run stands until this run has its own, so that the lead does not flicker.
        self._endings = session().lead_endings
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="masthead"):
            self._words = st.empty()
            self.link = st.container(width="content", key="masthead-link")
            self.buttons = st.container(horizontal=True, wrap=False, width="content", key="masthead-buttons")
        self._own_buttons = self.buttons.container(horizontal=True, wrap=False, width="content", key="masthead-own")
        self.end_lead(self._endings.get(title, ""))

    def end_lead(self, chosen: str) -> None:
        self._endings[self._title] = chosen
        checked = self._endings.get(f"{self._title} checks", "")
        lead = f"{escape(self._lead)} <span>{escape(chosen)}</span>{checked}"
        self._words.html(f'<div class="lab masthead"><h1>{escape(self._title)}</h1><p>{lead}</p></div>')

    def count_checks(self, count: int) -> None:
        self._endings[f"{self._title} checks"] = f"<small>{counted(count, 'label')} checked</small>" * bool(count)
        self.end_lead(self._endings[self._title])

    def popover(self, label: str) -> DeltaGenerator:
        """The same one whenever it is asked for again."""
        if label not in self._popovers:
            self._popovers[label] = self._own_buttons.popover(label)
        return self._popovers[label]
