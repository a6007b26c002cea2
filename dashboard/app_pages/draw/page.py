from dashboard.page_parts import drawings, sources
from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.session import stored_texts
from dashboard.page_parts.shell import controls, page
from dashboard.pictures.draw.picture import LEAD, TITLE, draw_points, findings
from dashboard.pictures.draw.starts import face, from_data
from dashboard.settings.data_sources import DRAWING
from dashboard.settings.drawing import PointsField

LINKS = {
    "plane": "Probe it on the plane",
    "noise": "Add label noise",
    "rows": "See each row",
    "novelty": "Test it for novelty",
    "data": "Get its MDRL report",
}

with page("draw", TITLE, LEAD) as settings:
    points = settings.get("points", PointsField(default=face()))  # so ``points=`` is the empty canvas
    settings.for_file["points"] = points
    if "points" in settings.texts or drawings.latest():  # the untouched face is nobody's drawing
        drawings.pass_on(points, not findings(points).missing)  # first, since the next click may cut this run short
    source, plane = sources.last_shown(), stored_texts("plane")
    axes = [plane.get(axis, "") if plane.get("data", "iris") == sources.address_key(source) else "" for axis in "xy"]
    present = settings.compute(from_data, "Reading the plane's data", source, *axes)
    picture = draw_points(settings, points, present)
    show_picture(picture, settings)
    if not picture.content["missing"]:
        with controls():
            for name, label in LINKS.items():
                sources.show_link(name, label, {"data": DRAWING, "points": points})
