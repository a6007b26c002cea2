"""What a step needs on the page: its live picture, and the settings that the picture and the player edit."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from dashboard.lesson_reader.steps import Step
from dashboard.page_parts import markup, pictures
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls
from dashboard.pictures.catalogue import View, as_view, painter

PROGRESS = ("guess", "view", "sheet")


class _ViewField:
    default = None

    def __init__(self, picture: str) -> None:
        self.picture = picture

    def parse(self, text: str) -> View:
        view = as_view(text)
        if view.picture != self.picture:
            raise InputError("a view of this step's picture")
        return view


class _PictureSettings(PageSettings):
    """The picture's settings. Once the student changes them, they are the page's setting ``view``."""

    def __init__(self, page: PageSettings, view: View, parts: list[str]) -> None:
        super().__init__(f"lesson-{view.picture}", dict(view.settings), parts)
        self.page, self.picture = page, view.picture
        self.problems, self.notices = page.problems, page.notices
        self.passing_notices = page.passing_notices

    def update(self, values: Mapping[str, Any], reset: Iterable[str] = ()) -> None:
        super().update(values, reset)
        self.page.update({"view": View(self.picture, self.texts).address})

    def report(self, values: Mapping[str, Any], drawn_at: int) -> None:
        if not self.page.reset_since("view", drawn_at):
            super().report(values, drawn_at)


class PlayerSettings(PageSettings):
    """The page's settings, as the player edits them: each move starts the picture afresh, unless it met a goal."""

    def __init__(self, page: PageSettings, asks_for_goal: bool) -> None:
        super().__init__(page.name, page.texts)
        self.asks_for_goal = asks_for_goal

    def report(self, values: Mapping[str, Any], drawn_at: int) -> None:
        met_goal = self.asks_for_goal and values == {"guess": 1}
        self.update(values, () if met_goal else PROGRESS)


def show_picture(settings: PageSettings, step: Step, reveals: str) -> None:
    """``reveals`` is the veil's name for the step's answer, or empty before the reveal."""
    start = step.after if reveals else step.before
    if start is None:
        return
    view = settings.get("view", _ViewField(start.picture)) or start
    own = _PictureSettings(settings, view, step.reveal if reveals else step.controls)
    try:
        with controls():
            picture = painter(view.picture).draw(own)
    except InputError as refusal:
        st.error(markup.literal(str(refusal)))
    else:
        pictures.show_picture(replace(picture, content={**picture.content, "reveals": reveals}), own)
