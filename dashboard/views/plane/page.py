import streamlit as st

from dashboard.pictures.plane import picture as plane
from dashboard.pictures.plane.paper_figures import FIGURES
from dashboard.pictures.shared.fields import Choice
from dashboard.ui.shell import controls, page

LEAD = "Click anywhere, then drag C, the conformity: 1 is ordinary, 0 is unlike any sample."
STORY = Choice({"": "", **{number: figure.story for number, figure in FIGURES.items()}})

with page("plane", "The plane", LEAD) as settings:
    with controls():
        scene = plane.prepare(settings)
        for number, figure in FIGURES.items():
            values = {**figure.settings, "figure": number}
            st.button(f"Fig. {number}", help=figure.help, on_click=settings.replace, args=[values])
    scene.show(story=STORY.options[settings.get("figure", STORY)])
