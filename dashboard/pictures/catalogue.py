"""The pictures that have an address of their own, and so can stand in a lesson or in an exported file."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol, cast
from urllib.parse import parse_qsl, urlencode, urlsplit

from core import InputError

from .shared.payload import Picture
from .shared.settings import Settings

# Each picture's folder, and its page.
PATHS = {"plane": "/", "noise": "/noise", "basics": "/basics", "students": "/students", "draw": "/draw"}


class Painter(Protocol):
    """What the module ``picture.py`` of such a folder holds."""

    TITLE: str
    LEAD: str
    PARTS: tuple[str, ...]  # those that a lesson may ask for
    LIVE: tuple[str, ...]  # the facts that the browser tells by itself, with * for any text

    def movable(self, parts: Sequence[str], settings: Settings) -> set[str]:
        """The settings that a student can change with these parts, and without Python."""

    def draw(self, settings: Settings) -> Picture: ...


def painter(picture: str) -> Painter:
    return cast(Painter, import_module(f"{__package__}.{picture}.picture"))


class View(NamedTuple):
    picture: str
    settings: dict[str, str]

    @property
    def address(self) -> str:
        return f"{PATHS[self.picture]}?{urlencode(self.settings, safe=',')}"


def as_view(address: str) -> View:
    """A page's address, as the browser shows it or from its last slash on."""
    expected = InputError(f"the address of a live picture ({', '.join(PATHS.values())}), such as /basics?rule=yager")
    try:
        parts = urlsplit(str(address).strip())
    except ValueError:
        raise expected from None
    path = f"/{parts.path.rpartition('/')[2]}"
    for picture, own_path in PATHS.items():
        if path == own_path:
            return View(picture, {name: text for name, text in parse_qsl(parts.query) if name != "present"})
    raise expected
