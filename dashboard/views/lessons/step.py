"""One step of a lesson: a few lines, a prediction and its answer, beside a page's live picture."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import streamlit as st

from core import InputError
from dashboard.lessons.facts import facts_at, filled
from dashboard.lessons.steps import Step
from dashboard.pictures.catalogue import View, as_view, painter
from dashboard.pictures.shared.fields import Number
from dashboard.ui import markup, pictures
from dashboard.ui.settings import PageSettings
from dashboard.ui.shell import controls

PROGRESS = ("guess", "view")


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

    def update(self, values: Mapping[str, Any], reset: Iterable[str] = ()) -> None:
        super().update(values, reset)
        self.page.update({"view": View(self.picture, self.texts).address})

    def report(self, values: Mapping[str, Any], drawn_at: int) -> None:
        if not self.page.reset_since("view", drawn_at):
            super().report(values, drawn_at)


class Worked(NamedTuple):
    """A step's texts with their facts filled in, and the positions of its right choices."""

    text: str
    question: str
    explanation: str
    right: list[int]


def worked(step: Step) -> Worked:
    """Raises an InputError for any mistake that shows only once the step is computed."""
    parts = painter(step.before.picture).PARTS
    if strays := {*step.controls, *step.reveal} - set(parts):
        raise InputError(f"This picture has no control “{min(strays)}”. It has: {', '.join(parts)}.")
    before, after = facts_at(step.before, "view", PageSettings), facts_at(step.after, "then", PageSettings)
    text, question = filled(step.text, before, before), filled(step.question, before, before)
    return Worked(text, question, filled(step.explanation, before, after), step.right_choices(before, after))


def show_words(settings: PageSettings, step: Step, place: str) -> bool | None:
    """Returns whether the student has predicted, or None after naming a mistake in the step at ``place``."""
    guess = settings.get("guess", Number(1, len(step.choices), None))
    st.header(markup.literal(step.title), anchor=False)
    try:
        found = worked(step)
    except InputError as mistake:
        st.error(markup.literal(f"{place}: {mistake}"))
        return None
    if len(found.right) > 1:
        tied = " and ".join(f"“{step.choices[position]}”" for position in found.right)
        settings.notices.append(f"{place}: the choices {tied} fit the answer equally well, so each counts as right.")
    st.markdown(found.text)
    st.markdown(f"**Predict:** {found.question}")
    _show_choices(settings, step.choices, guess)
    if guess is None:
        return False
    said, answer = markup.literal(step.choices[guess - 1]), markup.literal(step.choices[found.right[0]])
    if guess - 1 in found.right:
        st.success(f"**✓ Right: {said}.** {found.explanation}")
    else:
        st.info(f"You said “{said}”. **The answer: {answer}.** {found.explanation}")
    return True


def _show_choices(settings: PageSettings, choices: list[str], guess: int | None) -> None:
    """The button that was pressed stays in its place, so that it keeps the keyboard's focus."""
    with st.container(gap="xsmall", key="choices"):
        for number, choice in enumerate(choices, 1):
            if guess in (None, number):
                args = [{"guess": number}, PROGRESS]
                st.button(
                    markup.literal(choice), key=f"choice-{number}", on_click=settings.update, args=args, width="stretch"
                )
            else:
                st.empty()


def show_picture(settings: PageSettings, step: Step, predicted: bool) -> None:
    view = settings.get("view", _ViewField(step.before.picture)) or (step.after if predicted else step.before)
    own = _PictureSettings(settings, view, step.reveal if predicted else step.controls)
    with controls():
        picture = painter(view.picture).draw(own)
    pictures.show_picture(picture, own)
