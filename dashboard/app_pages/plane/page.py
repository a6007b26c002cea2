import streamlit as st

from dashboard.pictures.plane.paper_figures import FIGURES
from dashboard.pictures.plane.picture import LEAD, MODEL, TITLE, choose_setup, draw_setup
from dashboard.ui.markup import literal
from dashboard.ui.pictures import show_picture
from dashboard.ui.shell import page

with page("plane", TITLE, LEAD) as settings:
    with st.container(horizontal=True, vertical_alignment="center"):
        with settings.tucked_away("Settings"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.page_link("views/draw/page.py", label="Draw your own data")
                for number, figure in FIGURES.items():
                    values = {**figure.settings, "figure": number}
                    st.button(f"Fig. {number}", help=figure.help, on_click=settings.replace, args=[values])
            with st.container(horizontal=True, vertical_alignment="bottom", width=560):
                setup = choose_setup(settings)
        model = MODEL.options[setup.parameters["evidence"]]
        st.markdown(literal(f"{setup.source.data.name} · {model}"), width="stretch")
        st.page_link("views/lessons/page.py", label="New here? Start the course")
    show_picture(draw_setup(settings, setup), settings)
