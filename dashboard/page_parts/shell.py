"""What every page has around it: a title, the presenter switch, sharing, notices, and its settings in the URL."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError
from core.interruption import interruptible
from dashboard.pictures.shared import styles
from dashboard.settings.fields import Flag
from dashboard.streamlit_internals import browser

from . import checks, share
from .address import load_url, save_url, share_model
from .markup import literal
from .settings import PageSettings
from .title_row import TitleRow

OUR_FAULT = (
    "Something went wrong in Belief Lab. The fault is ours, not yours. "
    "The details are in the log, in the terminal where the server was started."
)


def _stop_if_unwanted() -> None:
    """Streamlit ends a run that its visitor has left or replaced whenever the run reads the session's state."""
    st.session_state.get("session")


@contextmanager
def page(name: str, title: str, lead: str) -> Iterator[PageSettings]:
    """Run a page's body. An InputError, which names its cause, becomes a message; any other error is logged."""
    st.set_page_config(page_title=f"{title} · Belief Lab")
    settings, shared = PageSettings(name), PageSettings("shared")
    load_url(settings, shared)
    share_model(settings)  # at once, since the menu may cut this run short
    presenting = shared.get("present", Flag())
    st.html(f"<style>{styles.stylesheet()}{browser.stylesheet(presenting)}</style>")
    browser.install_repairs()
    gates_place = floating("gate")
    settings.title_row = TitleRow(title, lead)
    with settings.title_row.buttons:
        label = "Leave Presenter" if presenting else "Presenter"
        st.button(label, key="presenter", on_click=shared.update, args=[{"present": not presenting}])
        sharing = st.popover("Share", key="share", on_change="rerun")
    notices, passing, drawn = st.container(key="notices"), floating("notices"), False
    try:
        with interruptible(_stop_if_unwanted):
            yield settings
    except InputError as refusal:
        st.error(literal(str(refusal)))
    except Exception:
        logging.getLogger("belief_lab").exception("The page %r failed, with the settings %r", name, settings.texts)
        st.error(OUR_FAULT)
    else:
        drawn = True
        for stray in settings.texts.keys() - settings.read.keys():
            del settings.texts[stray]
    settings.title_row.count_checks(settings.n_checked)
    for notice in settings.notices:
        notices.warning(literal(notice))
    for notice in settings.passing_notices:
        passing.warning(literal(notice))
    if problems := settings.problems + shared.problems:
        passing.warning(literal(f"This link has a bad value, so the default is used: {'; '.join(problems)}."))
    share_model(settings)  # now without bad values
    save_url(settings, shared)
    if sharing.open:
        with sharing:
            share.show(settings, drawn)  # without the presenter switch, which would not suit a phone
    with gates_place:
        if settings.digest:
            checks.exchange(settings.digest)
        browser.install_gate()  # last, so that its echo reaches the browser after all that it vouches for


def floating(name: str) -> st.delta_generator.DeltaGenerator:
    """A place over the foot of the window, for a message that would move the page as it comes and goes."""
    return st.container(key=f"floating-{name}")


def controls() -> st.delta_generator.DeltaGenerator:
    """A row of controls that wraps on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="small")
