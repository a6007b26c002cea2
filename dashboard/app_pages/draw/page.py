import streamlit as st

from dashboard.page_parts import drawings, sources
from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.session import stored_texts
from dashboard.page_parts.shell import controls, page
from dashboard.pictures.draw.picture import LEAD, TITLE, draw_points
from dashboard.pictures.draw.starts import face, from_data
from dashboard.settings.data_sources import DRAWING
from dashboard.settings.drawing import POINTS

LINKS = {
    "plane": "Probe it on the plane",
    "noise": "Add label noise",
    "novelty": "Test it for novelty",
    "data": "Get its MDRL report",
}


class PointsOrFace:
    """On this page an address without points shows the face, and ``points=`` is the empty canvas."""

    default = face()

    def parse(self, text: str) -> str:
        return POINTS.parse(text)


with page("draw", TITLE, LEAD) as settings:
    points = settings.get("points", PointsOrFace())
    settings.for_file["points"] = points
    if "points" in settings.texts or drawings.latest():  # the untouched face is nobody's drawing
        drawings.pass_on(points)  # first, since the next click may cut this run short
    plane = stored_texts("plane")
    present = settings.compute(
        from_data, "Reading the plane's data", sources.last_shown("plane"), plane.get("x", ""), plane.get("y", "")
    )
    picture = draw_points(settings, points, present)
    show_picture(picture, settings)
    if not picture.content["missing"]:
        with controls():
            for name, label in LINKS.items():
                query = {"data": DRAWING, "points": points}
                st.page_link(f"app_pages/{name}/page.py", label=f"{label} →", query_params=query)
