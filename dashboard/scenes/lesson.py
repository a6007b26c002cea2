"""One step of a lesson: a few lines, a prediction and its answer, beside a page's live picture."""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st

from core import InputError

from .. import markup
from ..fields import Number
from ..lesson_files import Step, View, as_view, filled
from ..settings import Settings
from ..shell import controls
from . import basics, noise, plane

SCENES: dict[str, Any] = {"basics": basics, "plane": plane, "noise": noise}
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


class _PictureSettings(Settings):
    """The picture's settings. Once the student changes them, they are the page's setting ``view``."""

    def __init__(self, page: Settings, view: View) -> None:
        super().__init__(f"lesson-{view.picture}", dict(view.settings))
        self.page, self.picture = page, view.picture
        self.problems, self.notices = page.problems, page.notices

    def update(self, values: Mapping[str, Any], reset: Iterable[str] = ()) -> None:
        super().update(values, reset)
        self.page.update({"view": View(self.picture, self.texts).address})


def facts_at(view: View, key: str = "view") -> dict[str, Any]:
    settings = Settings("lesson-facts", dict(view.settings))
    facts = SCENES[view.picture].prepare(settings, []).facts()
    faults = settings.problems + [
        f"“{name}” is no setting of it" for name in settings.texts.keys() - settings.read.keys()
    ]
    if faults:
        raise InputError(f"This step's “{key}” has a bad value: {'; '.join(faults)}.")
    return facts


def show_words(settings: Settings, step: Step) -> bool:
    """Returns whether the student has predicted."""
    before, after = facts_at(step.before), facts_at(step.after, "then")
    right, explanation = step.right_choice(before, after), filled(step.explanation, before, after)
    guess = settings.get("guess", Number(1, len(step.choices), None))
    st.header(markup.literal(step.title), anchor=False)
    st.markdown(filled(step.text, before, before))
    st.markdown(f"**Predict:** {filled(step.question, before, before)}")
    if guess is None:
        with st.container(gap="xsmall", key="choices"):
            for number, choice in enumerate(step.choices, 1):
                args = [{"guess": number}, PROGRESS]
                st.button(
                    markup.literal(choice), key=f"choice-{number}", on_click=settings.update, args=args, width="stretch"
                )
        return False
    said, answer = markup.literal(step.choices[guess - 1]), markup.literal(step.choices[right])
    if guess - 1 == right:
        st.success(f"**✓ Right: {answer}.** {explanation}")
    else:
        st.info(f"You said “{said}”. **The answer: {answer}.** {explanation}")
    return True


def show_picture(settings: Settings, step: Step, predicted: bool) -> None:
    scene = SCENES[step.before.picture]
    if strays := set(step.controls) - set(scene.PARTS):
        raise InputError(f"This picture has no control “{min(strays)}”. It has: {', '.join(scene.PARTS)}.")
    view = settings.get("view", _ViewField(step.before.picture)) or (step.after if predicted else step.before)
    with controls():
        prepared = scene.prepare(_PictureSettings(settings, view), step.controls)
    prepared.show(step.controls)
