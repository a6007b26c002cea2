"""Taking a visitor's files, and keeping them within the server's budget."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from threading import Lock

from core import InputError
from core.readers import File, Outcome, Upload
from dashboard.page_parts import additions, budget, sources, widgets
from dashboard.page_parts.session import session, stored_texts
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.sources import READ
from dashboard.settings.data_sources import DRAWING, UPLOAD, Source

TEMPLATES = Path(__file__).parents[2] / "templates"
_one_large_reading = Lock()  # a reading briefly takes several times the file's size


def current() -> Upload | None:
    """Callbacks stay in the session, so they look the upload up instead of holding it."""
    return budget.kept("upload")


def choose(change: Callable[[Upload], None], name: str = "") -> None:
    """Make a choice about the upload, and write it into the address."""
    if upload := current():
        change(upload)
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


def remove(position: int) -> None:
    if upload := current():
        upload.remove(upload.files[position])
        if not upload.parts:
            additions.forget(UPLOAD)
        _hold(upload)


def drop_zone(label: str, place: str | None = None, several: bool = False) -> None:
    """Without a ``place``, its files are a new dataset."""

    def take(files: list[File]) -> None:
        budget.require_room(_size(files), beside=["upload"] if place else [])
        if not place:
            replace(files)
        elif upload := current():
            for file in files:
                upload.add(place, file)
            _hold(upload)

    widgets.drop_zone(label, place or "new", take, about=session().serial, several=several)


def try_template(name: str) -> None:
    replace(template(name))


def template(name: str) -> list[File]:
    path = TEMPLATES / name
    return [File(file.name, file.read_bytes()) for file in (sorted(path.iterdir()) if path.is_dir() else [path])]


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
    state.last_choice = ""
    PageSettings("data").update({READ: upload.address or None})
    if stored_texts("data").get("data") == DRAWING:  # the file takes its place on the page
        for name in ("data", "points", "class"):
            stored_texts("data").pop(name, None)
    budget.own_store().drop_cached()
    budget.keep("source", None, 0)
    budget.keep("upload", upload if files else None, _size(upload.files))


def load(upload: Upload) -> Outcome:
    """Read the upload, once for each set of choices, and offer its dataset to the other pages."""
    outcome = upload.outcome
    if not outcome or outcome.address != upload.address:
        outcome = _read(upload) if outcome else _read_for_links(upload)
    if source := sources.uploaded():
        sources.keep_upload(source)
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
    with _one_large_reading if _size(upload.files) > budget.LARGE else nullcontext():
        outcome = upload.read()
        size = budget.weigh((outcome.data, outcome.study))
        try:
            budget.require_room(size, beside=["upload"])
        except InputError as refusal:
            outcome.data, outcome.study, outcome.refusal = None, None, str(refusal)
        key, data = UPLOAD + outcome.digest, outcome.data
        source = data and Source(key, data, digest=outcome.identity, study=outcome.study, call=outcome.call)
        budget.keep("upload", upload, _size(upload.files))  # it may have had to make room meanwhile
        budget.keep("source", source, size if source else 0)
        count_scans(upload)
        if size + _size(upload.files) > budget.LARGE:
            budget.release_memory()
    return outcome


def count_scans(upload: Upload) -> None:
    """The files' cells count towards the budget, and are the first to go."""
    for position, part in enumerate(upload.parts):
        budget.count_cached(("cells", position), part.scans, part.scans.clear)


def _size(files: list[File]) -> int:
    return sum(len(file.content) for file in files)
