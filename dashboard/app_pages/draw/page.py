import streamlit as st

from dashboard.pictures.draw.picture import LEAD, TITLE, draw
from dashboard.pictures.draw.starts import from_data
from dashboard.pictures.shared.drawing import POINTS
from dashboard.pictures.shared.sources import DRAWING
from dashboard.ui import drawings, sources
from dashboard.ui.pictures import show_picture
from dashboard.ui.session import stored_texts
from dashboard.ui.shell import controls, page

LINKS = {
    "plane": "Probe it on the plane",
    "noise": "Add label noise",
    "novelty": "Test it for novelty",
    "data": "Get its MDRL report",
}

with page("draw", TITLE, LEAD) as settings:
    points = settings.get("points", POINTS)
    drawings.pass_on(points)  # first, since the next click may cut this run short
    plane = stored_texts("plane")
    present = settings.compute(
        from_data, "Reading the plane's data", sources.last_shown("plane"), plane.get("x", ""), plane.get("y", "")
    )
    picture = draw(settings, present)
    show_picture(picture, settings)
    if not picture.content["missing"]:
        with controls():
            for name, label in LINKS.items():
                query = {"data": DRAWING, "points": points}
                st.page_link(f"views/{name}/page.py", label=f"{label} →", query_params=query)
