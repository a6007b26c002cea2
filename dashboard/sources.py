"""Which dataset a page shows: a built-in one, or this visitor's own upload."""

from collections.abc import Iterable
from dataclasses import dataclass

import streamlit as st

from core import Dataset, load_dataset
from core.data.builtin import ONLINE, TITLES

from .fields import Choice
from .settings import Settings

UPLOAD = "upload-"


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


def keep_upload(source: Source) -> str | None:
    """Make ``source`` this visitor's dataset. If a link was waiting for it, restore that link's page."""
    st.session_state["upload"] = source
    page, texts = st.session_state.get("awaited", {}).get(source.key, (None, None))
    if page and not Settings(page).texts:
        Settings(page).texts.update(texts)
    return page


def choose(settings: Settings, reset: Iterable[str] = (), visible: bool = True) -> Source:
    """The page's dataset. ``reset`` names the settings that make no sense for another one."""
    own = uploaded()
    options = dict(sorted(TITLES.items()))
    if own:
        options = {own.key: f"Yours: {own.data.name}", **options}
    wanted = settings.texts.get("data", "")
    if wanted.startswith(UPLOAD) and wanted not in options:
        st.session_state["awaited"] = {wanted: (settings.name, dict(settings.texts))}
        settings.texts.clear()
        settings.notices.append(
            "This view needs a file that you have not loaded: links never carry uploads. Iris is shown "
            "instead. Load the same file on the page “Your data”, and the view comes back."
        )
    field = Choice(options, "iris")
    key = settings.select("data", "Dataset", field, reset=reset, width=170) if visible else settings.get("data", field)
    if own and key == own.key:
        return own
    if key == ONLINE and not download_granted():
        raise ValueError("Parkinson is the one dataset that is not included. It needs a download from OpenML.")
    return builtin(key)


def download_granted() -> bool:
    """Offer the one download that the dashboard makes. A link alone never starts it."""
    if not st.session_state.get("downloaded") and st.button("Download Parkinson from OpenML"):
        with st.spinner("Downloading"):
            builtin(ONLINE)
        st.session_state["downloaded"] = True
        st.rerun()
    return st.session_state.get("downloaded", False)


def first_class(source: Source) -> str:
    """The class of the first row, which the MDRL paper calls class 0."""
    data = source.data
    return str(data.labels.frame[data.labels[0].pignistic().argmax()] if data.y is None else data.y.iloc[0])
