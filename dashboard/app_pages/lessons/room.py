"""The room's panel on the Lessons page."""

from dashboard.hosts.streamlit import component
from dashboard.lessons.cards import Card
from dashboard.lessons.steps import Ask
from dashboard.pictures.shared.payload import Picture
from dashboard.ui.settings import PageSettings


def show_room(settings: PageSettings, lesson_key: str, step_number: int, card: Card, revealed: bool) -> None:
    """Tell the teacher's panel which step is on screen. The panel steers the room through its routes."""
    content = {
        "lesson": lesson_key,
        "step": step_number,
        "revealed": revealed,
        "asks": card.ask not in (Ask.NOTHING, Ask.GOAL),
    }
    component.show(Picture("room/room.js", content), settings, key="room")
