"""Taking a visitor's files, and keeping them within the server's budget."""

from contextlib import nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st

from core.readers import ANSWERS, Choices, File, Outcome, Upload, followed_by
from dashboard.page_parts import budget, sources
from dashboard.page_parts.budget import CachedResult, UploadStore
from dashboard.page_parts.session import stored_texts
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.sources import READ
from dashboard.settings.data_sources import DRAWING, UPLOAD, Source
from dashboard.streamlit_internals import sessions

TEMPLATES = Path(__file__).parents[2] / "templates"
_one_large_reading = Lock()  # a reading briefly takes several times the file's size


def current() -> Upload | None:
    return budget.own_store().contents.get("upload")


def serial() -> int:
    """It rises whenever the choices change other than by a widget. Widgets about an upload carry it in their keys."""
    return st.session_state.get("uploads", 0)


def _renew_widgets() -> None:
    st.session_state["uploads"] = serial() + 1


def say(table: str, name: str, value: Any) -> None:
    if upload := current():
        upload.choices.set(table, name, value)
        PageSettings("data").update({READ: upload.address})


def forget_choices() -> None:
    if upload := current():
        upload.choices = Choices()
        PageSettings("data").update({READ: upload.address})
        _renew_widgets()


def follow_address(settings: PageSettings) -> None:
    """Back and Forward bring earlier choices. Those about files that are not here wait for them."""
    upload, wanted = current(), settings.texts.get(READ, "")
    if wanted and not (upload and wanted == upload.address):
        if upload and upload.go_to(wanted):
            _renew_widgets()
        else:
            st.session_state["awaited choices"] = wanted
    if upload:
        settings.texts[READ] = upload.address
    settings.read[READ] = ""


def try_template(name: str) -> None:
    _hold(Upload(template(name)))


def receive(files: list[File]) -> None:
    upload = followed_by(held, files) if (held := current()) else Upload(files)
    awaited = [texts.get(READ, "") for texts in st.session_state.get("awaited", {}).values()]
    for address in [st.session_state.get("awaited choices", ""), *awaited]:
        upload.recall(address)
    _hold(upload)


def _hold(upload: Upload) -> None:
    store = budget.own_store()
    _renew_widgets()
    st.session_state["last upload"] = [file.name for file in upload.files]
    PageSettings("data").update({READ: upload.address})
    if stored_texts("data").get("data") == DRAWING:  # the file takes its place on the page
        for name in ("data", "points", "class"):
            stored_texts("data").pop(name, None)
    store.drop_cached()
    _keep(store, upload, None if upload.corrects else store.contents.get("source"))


def source_of(outcome: Outcome) -> Source | None:
    return None if outcome.data is None else Source(UPLOAD + outcome.digest, outcome.data)


def load(upload: Upload) -> Outcome:
    """Read the upload, once for each set of choices."""
    outcome = upload.outcome
    if not outcome or outcome.choices != str(upload.choices):
        outcome = _read(budget.own_store(), upload)
    if source := source_of(outcome):
        sources.keep_upload(source, outcome.call, upload.address if upload.choices.by_table else "")
    return outcome


def _read(store: UploadStore, upload: Upload) -> Outcome:
    """A refusal leaves the dataset of other files in place, but never one that these files gave before."""
    gave_one = upload.outcome and upload.outcome.data is not None
    with _one_large_reading if _raw_size(upload) > budget.LARGE else nullcontext():
        outcome = upload.read()
        needed = _raw_size(upload) + budget.weigh((outcome.data, outcome.study))
        if needed > budget.BYTES:
            outcome.data = outcome.study = None
            outcome.refusal = (
                f"It takes {needed / budget.MB:,.0f} MB of memory, and this server keeps {budget.BYTES // budget.MB:,} "
                f"MB for uploads. Read it from Python, or start the dashboard with a larger {budget.SETTING}."
            )
        stays = None if gave_one or ANSWERS in outcome.used else store.contents.get("source")
        _keep(store, upload, source_of(outcome) or stays)
        if needed > budget.LARGE:
            budget.release_memory()
    return outcome


def _raw_size(upload: Upload) -> int:
    return sum(len(file.content) for file in upload.files)


def _keep(store: UploadStore, upload: Upload, source: Source | None) -> None:
    study = upload.outcome and upload.outcome.study
    made = budget.weigh((source, study) if study else source)
    budget.put(store, {"upload": upload, "source": source}, _raw_size(upload) + made)
    if columns := [column for table in upload.scanned.values() for column in table.columns]:
        size = sum(column.cells.nbytes + len(column.cells) for column in columns)  # text and its kinds
        budget.add_cached(store, "table", CachedResult(size, upload.scanned.clear))


def drop_zone() -> None:
    """A file picker that empties itself, so that the next file can follow this one."""
    key = f"picker-{serial()}"

    def take() -> None:
        if picked := st.session_state[key]:
            # A browser sends a quotation mark in a name as %22.
            receive([File(file.name.replace("%22", '"'), file.getvalue()) for file in picked])
            sessions.forget_picked(picked)
            sessions.forget_abandoned()

    label = "A table (CSV, Excel, Parquet, ARFF or KEEL, also as .gz or .zip), a crowd's answers, or credal files"
    shown: Any = "collapsed" if current() else "visible"
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=take, label_visibility=shown)


def template(name: str) -> list[File]:
    path = TEMPLATES / name
    return [File(file.name, file.read_bytes()) for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
