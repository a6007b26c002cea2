import streamlit as st

from dashboard.app_pages.lessons.files import offer_files
from dashboard.app_pages.lessons.room import show_room, veil
from dashboard.app_pages.lessons.step import PlayerSettings, show_picture
from dashboard.hosts.streamlit import component
from dashboard.lesson_reader.cards import examine
from dashboard.lesson_reader.definitions import definitions
from dashboard.lesson_reader.files import load_all
from dashboard.lesson_reader.steps import Ask
from dashboard.lesson_reader.turns import chosen_place, course_of, turn
from dashboard.page_parts.markup import literal
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import page
from dashboard.pictures.shared.payload import Picture
from dashboard.settings.fields import Choice, Number

LEAD = "Predict, then see why. The picture is live: try it."
SHEET = Choice({"": "A step", "outline": "Outline", "definitions": "Definitions"})
_MOST_CHOICES = 4  # a stored link may hold a guess for a choice that its step no longer has

with page("lessons", "Lessons", LEAD) as settings:
    lessons, faults = load_all()
    names_step = any(name in settings.texts for name in ("lesson", "step", "guess", "view"))
    sheet = settings.get("sheet", SHEET) or ("" if names_step else "outline")
    key, number = chosen_place(settings, lessons)
    if not sheet and "lesson" not in settings.texts:
        settings.texts["step"] = str(number)  # even the default, as a bare address is the outline's
    lesson = lessons[key]
    step = lesson.steps[number - 1]
    guess = settings.get("guess", Number(0, max(len(step.choices), _MOST_CHOICES), None))
    if guess and guess > max(len(step.choices), 1):
        guess = 0  # the answer, with no guess
    revealed = guess is not None and not sheet
    settings.notices += [*faults, *(f"The lesson file {lesson.file} has a mistake. {slip}" for slip in lesson.slips)]

    moves = PlayerSettings(settings, step.ask == Ask.GOAL)
    show_room(moves, lessons, key, 0 if sheet else number, revealed)
    if sheet:
        content = {"sheet": sheet, "course": course_of(lessons, PageSettings), "definitions": definitions(lessons)}
        component.show(Picture("lesson_player/sheets.js", content), moves, key="sheets")
    else:
        reveals = veil(key, number) if revealed else ""
        words, picture = st.container(key="lesson").columns([29, 71], gap="small")
        with picture:
            card, mistakes = examine(step, PageSettings)
            complaint = " ".join([f"The lesson file {lesson.file}, {step.place}:", *mistakes])
            if card:
                settings.notices += [complaint] if mistakes else []
                show_picture(settings, step, reveals)
            else:
                st.error(literal(complaint))
        with words:
            content = {"turn": turn(key, lesson, number, card), "course": course_of(lessons, PageSettings)}
            content |= {"guess": guess, "reveals": reveals}
            component.show(Picture("lesson_player/lesson.js", content), moves, key="player")
            with st.container(key="lesson-file", gap=None):
                offer_files(key, lessons)
