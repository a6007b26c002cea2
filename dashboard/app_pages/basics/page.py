import streamlit as st

from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.shell import page
from dashboard.pictures.basics import picture as basics

with page("basics", basics.TITLE, basics.LEAD) as settings:
    show_picture(basics.draw(settings), settings)
    st.page_link("app_pages/lessons/page.py", label="What the words mean →", query_params={"sheet": "definitions"})
