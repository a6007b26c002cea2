import streamlit as st

from dashboard.pictures.draw.picture import LEAD, TITLE, draw
from dashboard.pictures.draw.starts import from_data
from dashboard.pictures.shared.drawing import POINTS
from dashboard.pictures.shared.sources import DRAWING
from dashboard.ui import drawings, sources
from dashboard.ui.pictures import show_picture
from dashboard.ui.session import stored_texts
from dashboard.ui.shell import controls, page

PAGES = {"plane": "The plane", "noise": "Label noise", "novelty": "Novelty", "data": "Your data"}

with page("draw", TITLE, LEAD) as settings:
    points = settings.get("points", POINTS)
    drawings.pass_on(points)  # first, since the next click may cut this run short
    plane = stored_texts("plane")
    present = settings.compute(
        from_data, "Reading the plane's data", sources.last_shown("plane"), plane.get("x", ""), plane.get("y", "")
    )
    picture = draw(settings, present)
    show_picture(picture, settings)
    with controls():
        for name, title in PAGES.items():
            st.page_link(
                f"views/{name}/page.py",
                label=f"Open in {title} →",
                query_params={"data": DRAWING, "points": points},
                disabled=bool(picture.content["missing"]),
            )
