import streamlit as st

from dashboard.page_parts import sources
from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.shell import page
from dashboard.pictures.plane.paper_figures import FIGURES
from dashboard.pictures.plane.picture import LEAD, TITLE, choose_setup, draw_setup
from dashboard.settings.model import EVIDENCE_CHOICE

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
    model = EVIDENCE_CHOICE.options[setup.parameters["evidence"]]
    settings.end_lead(f"{setup.source.data.name}, two-feature {model[0].lower()}{model[1:]}.")
    with settings.beside_lead():
        sources.show_link("rows", "Rows uses all features", settings.dataset)
    show_picture(draw_setup(settings, setup), settings)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("This model has only two features: the axes, standardised.", width="content")
        sources.show_link("rows", "Use all features on Rows", settings.dataset)
