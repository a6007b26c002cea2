import streamlit as st

from dashboard.internals.focus import focusing
from dashboard.lessons.files import load_all
from dashboard.pictures.shared.fields import Choice, Number
from dashboard.ui.markup import remark
from dashboard.ui.shell import page
from dashboard.views.lessons import step as lesson

LEAD = "Read a few lines, predict, then see the answer computed. The picture is live: try it."

with page("lessons", "Lessons", LEAD) as settings:
    lessons, faults = load_all()
    settings.notices += faults
    turn = focusing("lesson-step", settings.update)
    words, picture = st.container(key="lesson").columns([5, 14], gap="medium")
    with words:
        titles = Choice({key: f"{number}. {found.title}" for number, (key, found) in enumerate(lessons.items(), 1)})
        key = settings.select(
            "lesson", "Lesson", titles, reset=["step", *lesson.PROGRESS], label_visibility="collapsed"
        )
        steps, following = lessons[key].steps, list(lessons)[list(lessons).index(key) + 1 :]
        at = settings.get("step", Number(1, len(steps), 1))
        place = f"The lesson file {lessons[key].file}"
        settings.notices += [f"{place} has a mistake. {slip}" for slip in lessons[key].slips]
        with st.container(key="lesson-step"):
            predicted = lesson.show_words(settings, steps[at - 1], f"{place}, step {at}")
        with st.container(horizontal=True, vertical_alignment="center", key="lesson-turn"):
            back = [{"step": at if predicted else at - 1}, lesson.PROGRESS]
            st.button("Back", key="lesson-back", disabled=at == 1 and not predicted, on_click=turn, args=back)
            if at < len(steps) or following:
                onward = {"step": at + 1} if at < len(steps) else {"lesson": following[0], "step": 1}
                st.button(
                    "Next" if at < len(steps) else "Next lesson",
                    type="primary" if predicted else "secondary",
                    key="lesson-next",
                    on_click=turn,
                    args=[onward, lesson.PROGRESS],
                )
            remark(f"Step {at} of {len(steps)}" + ". That was the last lesson." * (at == len(steps) and not following))
        st.download_button(
            "This lesson as a file to edit",
            lessons[key].source,
            f"{key}.toml",
            type="tertiary",
            on_click="ignore",
            key="lesson-file",
        )
    if predicted is not None:
        with picture:
            lesson.show_picture(settings, steps[at - 1], predicted)
