"""What every page has around it: a title, the presenter switch, sharing, notices, and its settings in the URL."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from core import InputError

from . import live, share
from .fields import Flag
from .markup import literal
from .settings import Settings, load_url, save_url


@contextmanager
def page(name: str, title: str, lead: str) -> Iterator[Settings]:
    """Run a page's body. An InputError, which names its cause, becomes a message."""
    st.set_page_config(page_title=f"{title} · Belief Lab")
    settings, shared = Settings(name), Settings("shared")
    load_url(settings, shared, ["present"])
    live.add_styles(presenter=shared.get("present", Flag()))
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.html(f'<div class="lab masthead"><h1>{escape(title)}</h1><p>{escape(lead)}</p></div>')
        shared.toggle("present", "Presenter", Flag())
        sharing = st.popover("Share", key="share", on_change="rerun")
    notices = st.container()
    try:
        yield settings
    except InputError as refusal:
        st.error(literal(str(refusal)))
    else:
        for stray in settings.texts.keys() - settings.read.keys():
            del settings.texts[stray]
    for notice in settings.notices:
        notices.warning(literal(notice))
    if problems := settings.problems + shared.problems:
        notices.warning(literal(f"This link has a bad value, so the default is used: {'; '.join(problems)}."))
    save_url(settings, shared)
    if sharing.open:
        with sharing:
            share.show(settings.texts)  # without the presenter switch, which would not suit a phone


def controls() -> st.delta_generator.DeltaGenerator:
    """A row of controls that wraps on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="small")
