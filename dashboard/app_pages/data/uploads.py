"""Taking a visitor's files, and keeping them within the server's budget."""

from contextlib import nullcontext
from pathlib import Path
from threading import Lock

import streamlit as st

from core.data import File
from dashboard.internals import sessions
from dashboard.pictures.shared.sources import DRAWING, Source
from dashboard.ui import budget, sources
from dashboard.ui.budget import Shelf, Spare
from dashboard.ui.session import stored_texts

from .upload_reader import Outcome, Upload

TEMPLATES = Path(__file__).parents[2] / "templates"
_one_large_reading = Lock()  # a reading briefly takes several times the file's size


def current() -> Upload | None:
    return budget.own_shelf().contents.get("upload")


def serial() -> int:
    """How many times this visitor has sent files. Widgets about an upload carry it in their keys."""
    return st.session_state.get("uploads", 0)


def receive(files: list[File]) -> None:
    shelf, held = budget.own_shelf(), current()
    upload = held.followed_by(files) if held else Upload(files)
    sent = [(file.name, len(file.content)) for file in upload.files]
    last_sent, last_options = st.session_state.get("last upload", (None, {}))
    if shelf.emptied and sent == last_sent:
        upload.options = last_options
    st.session_state.update({"uploads": serial() + 1, "last upload": (sent, upload.options)})
    if stored_texts("data").get("data") == DRAWING:  # the file takes its place on the page
        for name in ("data", "points", "class"):
            stored_texts("data").pop(name, None)
    shelf.drop_spares()
    _shelve(shelf, upload, shelf.contents.get("source"))


def load(upload: Upload) -> Outcome:
    """Read the upload, once for each set of choices. A refused one leaves the last dataset in place."""
    outcome = upload.outcome
    if not outcome or outcome.options != repr(upload.options):
        outcome = _read(budget.own_shelf(), upload)
    if outcome.source:
        sources.keep_upload(outcome.source, upload.python_call())
    return outcome


def _read(shelf: Shelf, upload: Upload) -> Outcome:
    with _one_large_reading if _raw_size(upload) > budget.LARGE else nullcontext():
        outcome = upload.read()
        needed = _raw_size(upload) + budget.weigh((outcome.source, outcome.fusion))
        if needed > budget.BYTES:
            outcome.source = outcome.fusion = None
            outcome.refusal = (
                f"It takes {needed / budget.MB:,.0f} MB of memory, and this server keeps {budget.BYTES // budget.MB:,} "
                f"MB for uploads. Read it from Python, or start the dashboard with a larger {budget.SETTING}."
            )
        _shelve(shelf, upload, outcome.source or shelf.contents.get("source"))
        if needed > budget.LARGE:
            budget.hand_back()
    return outcome


def _raw_size(upload: Upload) -> int:
    return sum(len(file.content) for file in upload.files)


def _shelve(shelf: Shelf, upload: Upload, source: Source | None) -> None:
    fusion = upload.outcome and upload.outcome.fusion
    made = budget.weigh((source, fusion) if fusion else source)
    budget.put(shelf, {"upload": upload, "source": source}, _raw_size(upload) + made)
    if scanned := upload.scanned:
        size = sum(column.cells.nbytes + len(column.cells) for column in scanned[1].columns)  # text and its kinds
        budget.add_spare(shelf, "table", Spare(size, lambda: setattr(upload, "scanned", None)))


def drop_zone() -> None:
    """A file picker that empties itself, so that the next file replaces this one."""
    key = f"picker-{serial()}"

    def take() -> None:
        if picked := st.session_state[key]:
            receive([File(file.name, file.getvalue()) for file in picked])
            sessions.forget_picked(picked)
            sessions.forget_abandoned()

    label = "A table (CSV, Excel, Parquet, ARFF or KEEL, also as .gz or .zip), answers and features, or credal files"
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=take)


def template(name: str) -> list[File]:
    path = TEMPLATES / name
    return [File(file.name, file.read_bytes()) for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
