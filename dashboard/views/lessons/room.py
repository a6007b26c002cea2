"""The room's panel on the Lessons page."""

from dashboard.lessons.cards import Card
from dashboard.ui.settings import PageSettings


def show_room(settings: PageSettings, lesson_key: str, step_number: int, card: Card, revealed: bool) -> None:
    """Draw the teacher's panel for the step on screen."""
