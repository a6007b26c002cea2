"""Which dataset a page shows: a built-in one, or this visitor's own upload."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import Dataset, InputError, load_dataset
from core.data.builtin import ONLINE, TITLES
from core.data.dataset import subsample, with_classes

from .fields import Choice
from .settings import Settings

UPLOAD = "upload-"
MOST_LIVE_ROWS = 6000


@dataclass(frozen=True)
class Source:
    """A dataset under a key that stands for its content, in caches and in URLs."""

    key: str
    data: Dataset


# Results are cached for all visitors by key. Only a session that holds a Source can ask for them.
BY_KEY: dict = {Source: lambda source: source.key}


@st.cache_resource(max_entries=len(TITLES), show_spinner=False)
def builtin(name: str) -> Source:
    return Source(name, load_dataset(name))


def uploaded() -> Source | None:
    return st.session_state.get("upload")


def keep_upload(source: Source, python_call: str) -> None:
    """Make ``source`` this visitor's dataset, on every page that showed their last one or waited for this one."""
    previous = uploaded()
    st.session_state.update({"upload": source, "upload call": python_call})
    for texts in st.session_state.get("settings", {}).values():
        if previous and previous.key != source.key and texts.get("data") == previous.key:
            texts.clear()  # its classes and coordinates went with it
            texts["data"] = source.key
    page, texts = st.session_state.get("awaited", {}).pop(source.key, (None, None))
    if page:
        Settings(page).texts.clear()
        Settings(page).texts.update(texts)


def link_to(page: str, source: Source) -> dict[str, str]:
    texts = Settings(page).texts
    return dict(texts) if texts.get("data") == source.key else {"data": source.key}


def _note_if_missing(settings: Settings, advice: str) -> None:
    wanted, own = settings.texts.get("data", ""), uploaded()
    if wanted.startswith(UPLOAD) and not (own and own.key == wanted):
        st.session_state["awaited"] = {wanted: (settings.name, dict(settings.texts))}
        settings.texts.clear()
        settings.notices.append(f"This view needs a file that you have not loaded: links never carry uploads. {advice}")


def own_for(settings: Settings) -> Source | None:
    """The upload, for a page that shows nothing else. Its key goes into the URL."""
    _note_if_missing(settings, "Load the same file here.")
    if own := uploaded():
        settings.read["data"] = f"{own.data.name} ({own.key})"
        settings.texts["data"] = own.key
    return own


def choose(settings: Settings, reset: Iterable[str] = (), visible: bool = True) -> Source:
    """The page's dataset. ``reset`` names the settings that make no sense for another one."""
    own = uploaded()
    options = dict(sorted(TITLES.items()))
    if own:
        options = {own.key: f"Yours: {own.data.name}", **options}
    _note_if_missing(
        settings, "Iris is shown instead. Load the same file on the page “Your data” to get the view back."
    )
    field = Choice(options, "iris")
    key = settings.select("data", "Dataset", field, reset=reset, width=170) if visible else settings.get("data", field)
    if own and key == own.key:
        settings.read["data"] = f"{own.data.name} ({own.key})"
        return own
    if key == ONLINE and not download_granted():
        raise InputError("Parkinson is the one dataset that is not included. It needs a download from OpenML.")
    return builtin(key)


def download_granted() -> bool:
    """Offer the one download that the dashboard makes. A link alone never starts it."""
    if not st.session_state.get("downloaded") and st.button("Download Parkinson from OpenML"):
        with st.spinner("Downloading"):
            builtin(ONLINE)
        st.session_state["downloaded"] = True
        st.rerun()
    return st.session_state.get("downloaded", False)


def live_sample(source: Source, most: int) -> tuple[Any, list[str]]:
    """The rows that a page can work through in seconds, each with one class, and notes on what that took."""
    classed = with_classes(source.data)
    if not len(classed.X):
        raise InputError("This page needs a true or a most probable class, and every label here is a tie.")
    data, notes = subsample(classed, min(max(most, 100), MOST_LIVE_ROWS)), []
    if source.data.y is None:
        tied = len(source.data.X) - len(classed.X)
        notes.append(
            "This dataset has no true classes, so each row's most probable class stands in for the truth."
            + f" Rows whose classes tie are left out: {tied:,}." * bool(tied)
        )
    if len(data.X) < len(classed.X):
        notes.append(f"To stay live, this page uses a random {len(data.X):,} of the {len(classed.X):,} rows.")
    return data, notes


def first_class(source: Source) -> str:
    """The class of the first row, which the MDRL paper calls class 0."""
    data = source.data
    return str(data.labels.frame[data.labels[0].pignistic().argmax()] if data.y is None else data.y.iloc[0])
