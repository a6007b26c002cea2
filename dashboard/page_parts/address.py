"""Keeps the browser's address and a page's settings in step."""

import streamlit as st

from dashboard.settings.model import PAGES, SETTINGS
from dashboard.streamlit_internals.sessions import went_back_or_forward

from .session import MODEL, session, stored_texts
from .settings import PageSettings
from .sources import for_address


def load_url(page: PageSettings, shared: PageSettings) -> None:
    """Take the settings from the URL after a link or the Back button, but not after an edit or the menu."""
    url = st.query_params.to_dict()
    last_page, known_urls = session().url
    edited, session().edited = session().edited, False
    same_page, travelled = last_page == page.name, went_back_or_forward()
    # A browser that has not yet heard of the latest edit still sends the address from before it.
    if same_page and not travelled and (edited or url in known_urls):
        return
    # If this run is cut short, the next must not take the same URL for a new link.
    session().url = (page.name, [dict(url)])
    whole_view = same_page or travelled
    if "present" in url:
        shared.texts["present"] = url.pop("present")
    elif whole_view:
        shared.texts.clear()
    if url or whole_view:
        page.load(url)
    by_menu = not url and not travelled
    session().entered = page.name if by_menu else ""
    if by_menu and page.name in PAGES:
        _copy_model(stored_texts(MODEL), page.texts)


def share_model(page: PageSettings) -> None:
    """The model of this page becomes that of the others."""
    if page.name in PAGES:
        _copy_model(page.texts, stored_texts(MODEL))


def _copy_model(source: dict[str, str], target: dict[str, str]) -> None:
    for name in SETTINGS:
        target.pop(name, None)
        if name in source:
            target[name] = source[name]


def save_url(page: PageSettings, shared: PageSettings) -> None:
    before, after = st.query_params.to_dict(), {**for_address(page.texts), **shared.texts}
    session().url = (page.name, [before, after])
    if after != before:
        st.query_params.from_dict(after)
