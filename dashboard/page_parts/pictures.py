"""A picture on a page, with what has to be said above it."""

import streamlit as st

from dashboard.hosts.streamlit import component
from dashboard.pictures.shared.payload import Picture

from .markup import literal
from .settings import PageSettings


def show_picture(picture: Picture, settings: PageSettings) -> None:
    notice = st.container()  # always there, so that the picture keeps its place and its state
    if picture.notice:
        notice.info(literal(picture.notice))
    component.show(picture, settings)
