"""Taking a visitor's files, and keeping them within the server's budget."""

from contextlib import nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st

from core.readers import File, Outcome, Upload
from dashboard.page_parts import additions, budget, sources
from dashboard.page_parts.budget import CachedResult
from dashboard.page_parts.session import session, stored_texts
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.sources import READ
from dashboard.settings.data_sources import DRAWING, UPLOAD, Source
from dashboard.streamlit_internals import sessions

TEMPLATES = Path(__file__).parents[2] / "templates"
_one_large_reading = Lock()  # a reading briefly takes several times the file's size


def current() -> Upload | None:
    """Callbacks stay in the session, so they look the upload up instead of holding it."""
    return budget.own_store().contents.get("upload")


def checked(settings: PageSettings) -> Source | None:
    """The upload with its checks, even if it is a crowd without features."""
    labelled = budget.own_store().contents.get("labelled")
    return labelled and settings.checked(labelled)


def serial() -> int:
    return session().serial


def say(position: int, name: str, value: Any) -> None:
    """Make a choice about the part at a position."""
    if upload := current():
        upload.say(upload.parts[position], name, value)
        _note_choice(upload, name)


def look_at(position: int) -> None:
    if upload := current():
        upload.look_at(upload.parts[position])
        _note_choice(upload, "")


def forget_choices() -> None:
    if upload := current():
        upload.forget_choices()
        _note_choice(upload, "")
        session().serial += 1


def _note_choice(upload: Upload, name: str) -> None:
    session().last_choice = name
    PageSettings("data").update({READ: upload.address or None})


def follow_address(settings: PageSettings) -> None:
    """Back and Forward bring earlier choices. Those about files that are not here wait for them."""
    upload, wanted = current(), settings.texts.get(READ, "")
    if wanted and not (upload and wanted == upload.address):
        if upload and upload.is_all_of(wanted):
            for part in upload.parts:
                part.said = {}
            upload.recall(wanted)
            session().serial += 1
        else:
            session().awaited_choices = wanted
    settings.read[READ] = ""


def replace(files: list[File]) -> None:
    """Start a new dataset. Only the files that one link names may come one after another."""
    upload, held = Upload(files), current()
    for address in _awaited():
        if held and held.is_among(address) and upload.is_among(address) and not held.is_all_of(address):
            upload = Upload(list(dict.fromkeys([*held.files, *files])))
    additions.forget(UPLOAD)
    _hold(upload)


def add(place: str, files: list[File]) -> None:
    """Put files in one of the dataset's ``PLACES``, from any page."""
    if upload := current():
        for file in files:
            upload.add(place, file)
        _hold(upload)


def remove(position: int) -> None:
    if upload := current():
        upload.remove(upload.files[position])
        if not upload.parts:
            additions.forget(UPLOAD)
        _hold(upload)


def try_template(name: str) -> None:
    replace(template(name))


def _awaited() -> list[str]:
    addresses = [session().awaited_choices, *(texts.get(READ, "") for texts in session().awaited.values())]
    return list(filter(None, addresses))


def _hold(upload: Upload) -> None:
    state, files = session(), {part.digest: part.file.name for part in upload.parts}
    if files.keys() != state.files.keys():
        sources.let_go()
    for address in _awaited():
        upload.recall(address)
    if upload.is_all_of(state.awaited_choices):
        state.awaited_choices = ""
    state.files, state.serial = files, state.serial + 1
    _note_choice(upload, "")
    if stored_texts("data").get("data") == DRAWING:  # the file takes its place on the page
        for name in ("data", "points", "class"):
            stored_texts("data").pop(name, None)
    store = budget.own_store()
    store.drop_cached()
    budget.put(store, {"upload": upload} if files else {}, _raw_size(upload))


def load(upload: Upload) -> Outcome:
    """Read the upload, once for each set of choices, and offer its dataset to the other pages."""
    outcome = upload.outcome
    if not outcome or outcome.address != upload.address:
        outcome = _read(upload) if outcome else _read_for_links(upload)
    if source := sources.uploaded():
        sources.keep_upload(source, upload.address if upload.has_choices else "")
    stored_texts("data")[READ] = upload.address
    return outcome


def _read_for_links(upload: Upload) -> Outcome:
    """A link names a dataset by its content, which an earlier release may have read otherwise from the same files."""
    outcome, state = _read(upload), session()
    waiting = [texts for texts in state.awaited.values() if texts["data"] not in state.earlier_keys]

    def key() -> str:
        return sources.address_key(source) if (source := sources.uploaded()) else ""

    for texts in waiting:
        if key() and upload.is_all_of(texts.get(READ, "")):
            texts["data"] = key()
    wanted = {texts["data"] for texts in waiting}
    if wanted and key() not in wanted and not upload.has_choices:
        upload.read_as_earlier()
        if upload.has_choices:
            outcome = _read(upload)
            if key() not in wanted:
                upload.forget_choices()
                outcome = _read(upload)
    return outcome


def _read(upload: Upload) -> Outcome:
    store = budget.own_store()
    with _one_large_reading if _raw_size(upload) > budget.LARGE else nullcontext():
        outcome = upload.read()
        needed = _raw_size(upload) + budget.weigh((outcome.data, outcome.study))
        if is_too_large := needed > budget.BYTES:
            outcome.data = outcome.study = None
            outcome.refusal = (
                f"It takes {needed / budget.MB:,.0f} MB of memory, and this server keeps {budget.BYTES // budget.MB:,} "
                f"MB for uploads. Read it from Python, or start the dashboard with a larger {budget.SETTING}."
            )
        data = outcome.study.data if outcome.study else outcome.data
        labelled = data and Source(UPLOAD + outcome.digest, data, digest=outcome.identity, study=outcome.study)
        contents = {"upload": upload, "labelled": labelled, "source": labelled if outcome.data else None}
        budget.put(store, contents, _raw_size(upload) if is_too_large else needed)
        count_scans(upload)
        if needed > budget.LARGE:
            budget.release_memory()
    return outcome


def count_scans(upload: Upload) -> None:
    """The files' cells count towards the budget, and are the first to go."""
    for position, part in enumerate(upload.parts):
        if part.scans:
            size = budget.weigh(part.scans)
            budget.add_cached(budget.own_store(), ("cells", position), CachedResult(size, part.scans.clear))


def _raw_size(upload: Upload) -> int:
    return sum(len(file.content) for file in upload.files)


def drop_zone(label: str, place: str | None = None, several: bool = False) -> None:
    """A file picker that empties itself. Without a ``place``, its files are a new dataset."""
    key = f"picker-{place or 'new'}@{serial()}"

    def take() -> None:
        if picked := st.session_state[key]:
            picked = picked if several else [picked]
            files = [additions.as_file(file) for file in picked]
            sessions.forget_picked(picked)
            if place:
                add(place, files)
            else:
                replace(files)

    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=take)


def template(name: str) -> list[File]:
    path = TEMPLATES / name
    return [File(file.name, file.read_bytes()) for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
