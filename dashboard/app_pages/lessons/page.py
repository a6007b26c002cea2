import streamlit as st

from dashboard.lessons.files import load_all
from dashboard.lessons.turns import titles, turn
from dashboard.pictures.shared.fields import Choice, Number
from dashboard.ui.shell import page
from dashboard.views.lessons.files import offer_files
from dashboard.views.lessons.room import show_room
from dashboard.views.lessons.step import card_of, show_picture, show_player

LEAD = "Read a few lines, predict, then see the answer computed. The picture is live: try it."

with page("lessons", "Lessons", LEAD) as settings:
    lessons, faults = load_all()
    settings.notices += faults
    key = settings.get("lesson", Choice(dict(titles(lessons))))
    lesson = lessons[key]
    number = settings.get("step", Number(1, len(lesson.steps), 1))
    step = lesson.steps[number - 1]
    guess = settings.get("guess", Number(0, max(len(step.choices), 1), None))
    revealed = guess is not None
    place = f"The lesson file {lesson.file}"
    settings.notices += [f"{place} has a mistake. {slip}" for slip in lesson.slips]

    room = st.container()
    words, picture = st.container(key="lesson").columns([29, 71], gap="small")
    with picture:
        card = card_of(settings, step, f"{place}, {step.place}")
        meets_goal = card is not None and show_picture(settings, step, revealed)
    with words:
        content = {"turn": turn(key, lesson, number, card), "lessons": titles(lessons), "guess": guess}
        show_player(settings, step, {**content, "meetsGoal": meets_goal})
        files = st.container(key="lesson-file", gap=None)
    if card is not None:
        with room:
            show_room(settings, key, number, card, revealed)
    with files:
        offer_files(key, lesson)
