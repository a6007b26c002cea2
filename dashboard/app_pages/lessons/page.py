import streamlit as st

from dashboard.app_pages.lessons.files import offer_files
from dashboard.app_pages.lessons.room import show_room
from dashboard.app_pages.lessons.step import card_of, show_picture, show_player, show_sheet
from dashboard.lesson_reader.files import load_all
from dashboard.lesson_reader.homework import exercises
from dashboard.lesson_reader.turns import titles, turn
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import page
from dashboard.settings.fields import Choice, Number

LEAD = "Predict, then see why. The picture is live: try it."
SHEET = Choice({"": "A step", "outline": "Outline", "definitions": "Definitions"})
_MOST_CHOICES = 4  # a stored link may hold a guess for a choice that its step no longer has

with page("lessons", "Lessons", LEAD) as settings:
    lessons, faults = load_all()
    settings.notices += faults
    names_step = any(name in settings.texts for name in ("lesson", "step", "guess", "view"))
    sheet = settings.get("sheet", SHEET) or ("" if names_step else "outline")
    key = settings.get("lesson", Choice(dict(titles(lessons))))
    lesson = lessons[key]
    number = settings.get("step", Number(1, len(lesson.steps), 1))
    if not sheet and "lesson" not in settings.texts:
        settings.texts["step"] = str(number)  # even the default, as a bare address is the outline's
    step = lesson.steps[number - 1]
    guess = settings.get("guess", Number(0, max(len(step.choices), _MOST_CHOICES), None))
    if guess and guess > max(len(step.choices), 1):
        guess = 0  # the answer, with no guess
    revealed = guess is not None and not sheet
    place = f"The lesson file {lesson.file}"
    settings.notices += [f"{place} has a mistake. {slip}" for slip in lesson.slips]

    show_room(settings, lessons, key, 0 if sheet else number, revealed)
    if sheet:
        show_sheet(settings, sheet, lessons)
    else:
        words, picture = st.container(key="lesson").columns([29, 71], gap="small")
        with picture:
            card = card_of(settings, step, f"{place}, {step.place}")
            meets_goal = card is not None and show_picture(settings, step, revealed)
        with words:
            content = {"turn": turn(key, lesson, number, card), "lessons": titles(lessons), "guess": guess}
            content["exercises"] = exercises(lessons, PageSettings)
            content["lectures"] = [name for name, other in lessons.items() if other.steps[0].is_lecture]
            show_player(settings, step, {**content, "meetsGoal": meets_goal})
            files = st.container(key="lesson-file", gap=None)
        with files:
            offer_files(key, lessons)
