import streamlit as st

from dashboard.pictures.plane.paper_figures import FIGURES
from dashboard.pictures.plane.picture import LEAD, TITLE, draw
from dashboard.ui.pictures import show_picture
from dashboard.ui.shell import controls, page

with page("plane", TITLE, LEAD) as settings:
    with controls():
        picture = draw(settings)
        for number, figure in FIGURES.items():
            values = {**figure.settings, "figure": number}
            st.button(f"Fig. {number}", help=figure.help, on_click=settings.replace, args=[values])
    show_picture(picture, settings)
