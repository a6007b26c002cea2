"""From an address to a file."""

from core import Dataset, InputError
from dashboard.pictures.catalogue import PATHS, View, as_view, page_of, painter
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import Source, own_source

from . import course
from .document import Document, carried, document


def view(address: str = "/", data: Dataset | None = None) -> Document:
    """A page's live picture, without a server: it shows in a notebook, and ``save`` writes it as one HTML file.

    Parameters
    ----------
    address : str
        The address of the plane (``/``), Draw (``/draw``), Rows (``/rows``), Label noise (``/noise``), Basics
        (``/basics``) or Students (``/students``), with any settings, as the browser shows it. ``/lessons`` gives the
        whole course, and ``/lessons?only=1-mass,2-combining`` some of its lessons.
    data : Dataset, optional
        Your own data, in place of a built-in dataset. The file then holds it.

    Returns
    -------
    Document
        It has ``save(path)``, and the file's text as ``html``.

    Examples
    --------
    >>> view("/?c=0.4").html.startswith("<!doctype html>")
    True
    """
    if page_of(address) == "/lessons":
        if data is not None:
            raise InputError("Each lesson names its own dataset, so the course cannot take yours.")
        return course.export_address(address)
    try:
        wanted = as_view(address)
    except InputError:
        pages = ", ".join(f"{path} ({painter(picture).TITLE})" for picture, path in PATHS.items())
        raise InputError(f"“{address}” cannot be exported. These can: {pages}, /lessons (the course).") from None
    return export(wanted, None if data is None else own_source(data))


def export(wanted: View, own: Source | None = None) -> Document:
    page, settings = painter(wanted.picture), Settings(wanted.picture, dict(wanted.settings), own=own)
    picture = page.draw(settings)
    if own and "data" not in settings.read:
        raise InputError(f"{page.TITLE} shows no dataset, so it cannot take yours.")
    if faults := settings.faults():
        raise InputError(f"This address of {page.TITLE} has a bad value: {'; '.join(faults)}.")
    bulks: dict[str, str] = {}
    content = {"title": page.TITLE, "lead": page.LEAD, "picture": carried(picture, settings, bulks), "bulks": bulks}
    return document(page.TITLE, "hosts/file/single.js", [picture.module], content)
