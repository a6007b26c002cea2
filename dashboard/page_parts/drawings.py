"""A visitor's drawing, which the page Draw holds and the other pages follow."""

from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import DRAWING
from dashboard.settings.drawing import POINTS, classes_of, decode

from .class_settings import renamed
from .session import CHOSEN, session, stored_texts


def latest() -> str:
    """The points on this visitor's canvas."""
    return session().drawing


def pass_on(points: str, is_usable: bool) -> None:
    """Show ``points`` on every page that showed the drawing as it was. New, usable points are the chosen dataset."""
    if is_usable and points != latest():
        session().settings[CHOSEN] = {"data": DRAWING, "points": points}
    for texts in session().settings.values():
        if texts.get("data") == DRAWING and texts.get("points", "") == latest():
            kept = renamed(texts, {name: name for name in classes_of(decode(points))})
            texts.clear()
            texts.update(kept, points=points)
    session().drawing = points


def points_for(settings: Settings) -> str:
    """The points in a page's address, or else the visitor's own. A link's points also fill an empty canvas."""
    settings.texts.setdefault("points", latest())
    points = settings.get("points", POINTS)
    if points and not latest() and settings.parts is None:
        session().drawing = stored_texts("draw")["points"] = points
    return points
