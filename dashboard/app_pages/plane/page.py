import streamlit as st

from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.shell import page
from dashboard.pictures.plane.paper_figures import FIGURES
from dashboard.pictures.plane.picture import LEAD, MODEL, TITLE, choose_setup, draw_setup

with page("plane", TITLE, LEAD) as settings:
    with settings.tucked_away("Settings"):
        with st.container(horizontal=True, vertical_alignment="center"):
            for number, figure in FIGURES.items():
                values = {**figure.settings, "figure": number}
                st.button(f"Fig. {number}", help=figure.help, on_click=settings.replace, args=[values])
        with st.container(horizontal=True, vertical_alignment="bottom", width=560):
            setup = choose_setup(settings)
        with st.container(horizontal=True):
            st.page_link("app_pages/draw/page.py", label="Draw your own data")
            st.page_link("app_pages/lessons/page.py", label="New here? Start the course")
    model = MODEL.options[setup.parameters["evidence"]]
    settings.end_lead(f"{setup.source.data.name}, {model[0].lower()}{model[1:]}.")
    show_picture(draw_setup(settings, setup), settings)
