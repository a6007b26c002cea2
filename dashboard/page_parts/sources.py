"""Which dataset a page shows: a built-in one, a drawing, or this visitor's own upload."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, TypeVar, cast

import streamlit as st

from core import Dataset, InputError
from core.data import ONLINE
from core.readers import names
from dashboard.settings import model
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import BUILT_IN, DRAWING, UPLOAD, Source, builtin, drawn
from dashboard.settings.fields import Choice

from . import budget, drawings
from .class_settings import places, renamed
from .session import CHOSEN, MODEL, session, stored_texts

READ = "read"  # the setting that holds what the visitor has said about their files
_ABOUT_THE_DATA = ("data", "class", "novel", "hide", "row", "only", "x", "y", "probe", "probe_c", "pins", "figure")
_NOT_LOADED = "This view needs a file that you have not loaded: links never carry uploads."
_READ_OTHERWISE = "This view was made from another file, or with other choices, than “Your data” has now."
_MOST_CACHED = 48  # results of one function
_Result = TypeVar("_Result")


@cache
def _cache_of(function: Callable[..., Any], waiting: str) -> Any:
    """It serves all visitors, by the key of a Source. Only a session that holds that Source can ask for its results."""
    by_key: dict = {Source: lambda source: (source.key, source.checks)}
    return st.cache_resource(max_entries=_MOST_CACHED, show_spinner=waiting, hash_funcs=by_key)(function)


def compute(function: Callable[..., _Result], waiting: str, source: Source, *arguments: Any) -> _Result:
    """``function(source, *arguments)``, from a cache. What it makes of an upload counts towards the budget."""
    cached = _cache_of(function, waiting)
    result = cached(source, *arguments)
    is_own = source.key.startswith(UPLOAD) or source.additions or source.checks
    if is_own and (name := (function, source.key, source.checks, repr(arguments))) not in budget.own_store().cached:
        key_alone = Source(source.key, cast(Dataset, None), checks=source.checks)
        budget.count_cached(name, result, partial(cached.clear, key_alone, *arguments))
    return result


def uploaded() -> Source | None:
    """The visitor's own dataset, unless it is a crowd without features."""
    source = budget.kept("source")
    return source if source and source.data.X.shape[1] else None


def address_key(source: Source) -> str:
    """A link leaves out the part of an upload's key that stands for its ids: they change no number."""
    return source.key.partition(".")[0] if source.key.startswith(UPLOAD) else source.key


def _clear(texts: dict[str, str]) -> None:
    for name in (*_ABOUT_THE_DATA, READ):
        texts.pop(name, None)


def let_go() -> None:
    """The pages that showed the visitor's dataset keep nothing of it."""
    for page, texts in session().settings.items():
        if texts.get("data") == session().key or (page == "data" and texts.get("data") in BUILT_IN.options):
            _clear(texts)


def keep_upload(source: Source) -> None:
    """Show ``source`` on every page that showed this visitor's last dataset, or whose link waited for it."""
    state, key = session(), address_key(source)
    outline = (list(source.data.X), source.data.labels.frame)
    if outline != state.outline:
        let_go()
    for page, texts in list(state.awaited.items()):
        if texts["data"] in (key, state.key):
            del state.awaited[page]
            if texts["data"] == key or outline == state.outline:
                _clear(own := stored_texts(page))
                own.update({name: texts[name] for name in _ABOUT_THE_DATA if name in texts})
    for texts in state.settings.values():
        if texts.get("data") == state.key:
            texts["data"] = key
    state.key, state.outline = key, outline
    state.earlier_keys.add(key)


def for_address(texts: dict[str, str]) -> dict[str, str]:
    """A page's settings, without any name from the visitor's files."""
    if not texts.get("data", "").startswith(UPLOAD):
        return dict(texts)
    own = uploaded()
    by_name = places(own.data.labels.frame if own else ())
    return renamed(texts, {place: place for place in by_name.values()} | by_name)


def _show_own(settings: Settings, own: Source) -> Source:
    """A link names a class by its place. One of an earlier release does so by its name."""
    by_name = places(own.data.labels.frame)
    texts = renamed(settings.texts, {place: name for name, place in by_name.items()} | {name: name for name in by_name})
    settings.texts.clear()
    settings.texts.update(texts, data=address_key(own))
    settings.read["data"] = f"{own.data.name} ({own.key})"
    return own


def removal_notice() -> str:
    """What to tell a visitor whose upload had to make room. It is empty for anyone else."""
    if "upload" not in budget.own_store().lost:
        return ""
    sent = names(session().files.values())
    return (
        f"Your upload {sent} had to make room for newer ones: "
        f"all visitors' uploads share {budget.BYTES // budget.MB:,} MB of this server's memory."
    )


def _start(page: str, dataset: dict[str, str]) -> dict[str, str]:
    """How a page takes up a dataset. MDRL standardises all but a drawing, whose axes have one unit."""
    return dataset | ({"scaled": str(int(dataset["data"] != DRAWING))} if page in ("data", "noise") else {})


def link_to(page: str, dataset: dict[str, str]) -> dict[str, str]:
    """The address of a page with this dataset and the shared model."""
    texts = stored_texts(page)
    if not dataset.items() <= texts.items():
        texts = _start(page, dataset)
    if page in model.PAGES:
        texts = {name: text for name, text in texts.items() if name not in model.SETTINGS} | stored_texts(MODEL)
    return for_address({name: text for name, text in texts.items() if name != READ})  # the page writes the choices


def show_link(page: str, label: str, dataset: dict[str, str]) -> None:
    st.page_link(f"app_pages/{page}/page.py", label=f"{label} →", query_params=link_to(page, dataset))


def _follow_the_menu(settings: Settings, reset: Iterable[str], default: str) -> None:
    """A page that the menu opens takes up the chosen dataset."""
    if session().entered != settings.name:
        return
    session().entered, chosen = "", stored_texts(CHOSEN)
    if not chosen.items() <= ({"data": default} | settings.texts).items():
        for name in (*reset, *_ABOUT_THE_DATA, "points", READ):
            settings.texts.pop(name, None)
        settings.texts.update(_start(settings.name, chosen))


def _note_shown(settings: Settings, key: str, is_named: bool) -> None:
    """Once the visitor has named a dataset, the one that a page last showed is the chosen one."""
    settings.dataset = {"data": key} | ({"points": settings.texts.get("points", "")} if key == DRAWING else {})
    is_page, stands_in = settings.name == session().url[0], settings.name in session().awaited
    if is_page and (is_named or (stored_texts(CHOSEN) and not stands_in)):
        session().settings[CHOSEN] = dict(settings.dataset)


def _note_if_missing(settings: Settings, advice: str, always: bool = False) -> None:
    wanted, own = settings.texts.get("data", ""), uploaded()
    if wanted.startswith(UPLOAD) and not (own and address_key(own) == wanted):
        waiting = session().awaited.get(settings.name, {})
        session().awaited[settings.name] = (waiting if waiting.get("data") == wanted else {}) | settings.texts
        for name in _ABOUT_THE_DATA:
            settings.texts.pop(name, None)
        if removal_notice() or wanted not in session().earlier_keys:
            settings.passing_notices.append(f"{removal_notice() or _NOT_LOADED} {advice}")
        elif not always:  # on Your data itself, the status says what has become of the file
            settings.passing_notices.append(f"{_READ_OTHERWISE} {advice}")
    elif removal_notice() and (always or (not wanted and settings.name in session().awaited)):
        settings.notices.append(f"{removal_notice()} {advice}")


def last_shown() -> Source:
    """The chosen upload or built-in dataset if it is at hand, and otherwise Iris."""
    key, own = stored_texts(CHOSEN).get("data", ""), uploaded()
    if key == DRAWING:
        key = stored_texts("plane").get("data", "")
    if own and key == address_key(own):
        return own
    return builtin(key if _is_at_hand(key) else BUILT_IN.default)


def _is_at_hand(key: str) -> bool:
    return key in BUILT_IN.options and (key != ONLINE or session().downloaded)


def own_for(settings: Settings) -> Source | None:
    """The dataset of Your data: the upload, unless its address names another. It goes into the URL."""
    own = uploaded()
    if own and stored_texts(CHOSEN).get("data") != DRAWING:  # the menu leads to the file, not to a built-in dataset
        session().settings[CHOSEN] = {"data": address_key(own)}
    _follow_the_menu(settings, (), "")
    _note_if_missing(settings, "Load the same file here.", always=True)
    key = settings.texts.get("data", "")
    if key == DRAWING or _is_at_hand(key):
        settings.read["data"] = key
        source = drawn(drawings.points_for(settings)) if key == DRAWING else builtin(key)
    elif own:
        if key != address_key(own) and session().started != session().files:  # not after a mere choice about them
            settings.texts.update(_start(settings.name, {"data": address_key(own)}))
        session().started = dict(session().files)
        source = _show_own(settings, own)
    else:
        return None
    _note_shown(settings, settings.texts["data"], is_named=True)
    return source


def choose(settings: Settings, reset: Iterable[str], default: str) -> Source:
    """The page's dataset. ``reset`` names the settings that make no sense for another one."""
    reset = (*reset, "points")
    _follow_the_menu(settings, reset, default)
    own = uploaded()
    options = BUILT_IN.options
    if drawings.latest() or settings.texts.get("data") == DRAWING:
        options = {DRAWING: "Your drawing", **options}
    if own:
        options = {address_key(own): f"Yours: {own.data.name}", **options}
    advice = "is shown instead. Load the same file on the page “Your data” to get the view back."
    _note_if_missing(settings, f"{BUILT_IN.options[default]} {advice}")
    is_named = settings.texts.get("data") in options
    key = settings.select("data", "Dataset", Choice(options, default), part="data", reset=reset, width=170)
    points = drawings.points_for(settings) if key == DRAWING else ""
    _note_shown(settings, key, is_named)
    if key == DRAWING:
        return drawn(points)
    if own and key == address_key(own):
        if (upload := budget.kept("upload")) and upload.has_choices:  # so that the same files give this view again
            settings.texts[READ], settings.read[READ] = upload.address, ""
        return _show_own(settings, own)
    if key == ONLINE and not download_granted():
        raise InputError(
            "Parkinson is the one dataset that is not included. "
            "Download it with the button beside the list of datasets."
        )
    return builtin(key)


def download_granted() -> bool:
    """Offer the one download that the dashboard makes. A link alone never starts it."""
    if not session().downloaded and st.button("Download Parkinson from OpenML"):
        with st.spinner("Downloading"):
            builtin(ONLINE)
        session().downloaded = True
        st.rerun()
    return session().downloaded
