"""A visitor's drawing, which the page Draw holds and the other pages follow."""

import streamlit as st

from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import DRAWING
from dashboard.settings.drawing import POINTS, classes_of, decode

from .carry_over import drop_lost_classes
from .session import stored_texts


def latest() -> str:
    """The points on this visitor's canvas."""
    return st.session_state.get("drawing", "")


def pass_on(points: str) -> None:
    """Show ``points`` on every page that showed the drawing as it was."""
    for texts in st.session_state.get("settings", {}).values():
        if texts.get("data") == DRAWING and texts.get("points", "") == latest():
            texts["points"] = points
            drop_lost_classes(texts, classes_of(decode(points)))
    st.session_state["drawing"] = points


def points_for(settings: Settings) -> str:
    """The points in a page's address, or else the visitor's own. A link's points also fill an empty canvas."""
    settings.texts.setdefault("points", latest())
    points = settings.get("points", POINTS)
    if points and not latest() and settings.parts is None:
        st.session_state["drawing"] = stored_texts("draw")["points"] = points
    return points
