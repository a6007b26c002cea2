"""The pictures that have an address of their own, and so can stand in a lesson or in an exported file."""

from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol, cast
from urllib.parse import parse_qsl, urlencode, urlsplit

from core import InputError
from dashboard.settings.addresses import Settings

from .shared.payload import Picture

# Each picture's folder, and its page.
PATHS = {
    "plane": "/",
    "noise": "/noise",
    "basics": "/basics",
    "students": "/students",
    "draw": "/draw",
    "rows": "/rows",
}
_PAGES = [page.parent.name for page in Path(__file__).parents[1].glob("app_pages/*/page.py")]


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


def page_of(address: str) -> str:
    """The path of the page that an address names, such as ``/noise``, without a proxy's prefix. It may be no page's."""
    try:
        parts = urlsplit(str(address).strip())
    except ValueError:
        return ""
    name = parts.path.rstrip("/").rpartition("/")[2]
    if name == "plane":
        return "/"
    if name in _PAGES or not parts.path.endswith("/"):
        return f"/{name}"
    # An unknown name before a last slash is a proxy's prefix or a slip. A host or settings speak for the prefix.
    has_host = parts.scheme or parts.netloc or "." in parts.path.partition("/")[0]
    is_prefix = has_host or (parts.query and not get_close_matches(name.lower(), _PAGES, cutoff=0.75))
    return "/" if is_prefix else f"/{name}"


def as_view(address: str) -> View:
    """A page's address, as the browser shows it or from its last slash on."""
    for picture, path in PATHS.items():
        if page_of(address) == path:
            pairs = parse_qsl(urlsplit(str(address).strip()).query)
            return View(picture, {name: text for name, text in pairs if name != "present"})
    raise InputError(f"the address of a live picture ({', '.join(PATHS.values())}), such as /basics?rule=yager")
