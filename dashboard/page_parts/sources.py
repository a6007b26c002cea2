"""Which dataset a page shows: a built-in one, a drawing, or this visitor's own upload."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st

from core import Dataset, InputError
from core.data import ONLINE
from core.readers import names
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import BUILT_IN, DRAWING, UPLOAD, Source, builtin, drawn
from dashboard.settings.fields import Choice

from . import budget, drawings
from .class_settings import places, renamed
from .session import session, stored_texts

READ = "read"  # the setting that holds what the visitor has said about their files
_ABOUT_THE_DATA = ("data", "class", "novel", "x", "y", "probe", "probe_c", "pins", "figure")
_NOT_LOADED = "This view needs a file that you have not loaded: links never carry uploads."
_READ_OTHERWISE = (
    "Iris is shown, because this view was made from another file, or with other choices, than “Your data” has now."
)
_Function = TypeVar("_Function", bound=Callable[..., Any])


# Results are cached for all visitors by key. Only a session that holds a Source can ask for them.
BY_KEY: dict = {Source: lambda source: source.key}


def cached(max_entries: int, show_spinner: str) -> Callable[[_Function], _Function]:
    """Cache a function whose first argument is a Source. What it makes of an upload counts towards the budget."""

    def decorate(compute: _Function) -> _Function:
        shared: Any = st.cache_resource(max_entries=max_entries, show_spinner=show_spinner, hash_funcs=BY_KEY)(compute)

        def call(source: Source, *arguments: Any) -> Any:
            result = shared(source, *arguments)
            if source.key.startswith(UPLOAD):
                store, name = budget.own_store(), (compute.__qualname__, source.key, repr(arguments))
                if name not in store.cached:
                    key_alone = replace(source, data=cast(Dataset, None))
                    drop = partial(shared.clear, key_alone, *arguments)
                    budget.add_cached(store, name, budget.CachedResult(budget.weigh(result), drop))
            return result

        return cast(_Function, call)

    return decorate


def uploaded() -> Source | None:
    return budget.own_store().contents.get("source")


def address_key(source: Source) -> str:
    """A link leaves out the part of an upload's key that stands for its ids: they change no number."""
    return source.key.partition(".")[0] if source.key.startswith(UPLOAD) else source.key


def _clear(texts: dict[str, str]) -> None:
    for name in (*_ABOUT_THE_DATA, READ):
        texts.pop(name, None)


def let_go() -> None:
    """The pages that showed the visitor's dataset keep nothing of it, and wait for the next."""
    state = session()
    for page, texts in state.settings.items():
        if state.key in (texts.get("data"), state.awaited.get(page, {}).get("data")):
            state.awaited[page] = {"data": state.key}
        if texts.get("data") == state.key:
            _clear(texts)


def keep_upload(source: Source, choices: str) -> None:
    """Show ``source`` on every page that showed this visitor's last dataset, or waited for it or for this one."""
    state, key = session(), address_key(source)
    outline = (list(source.data.X), source.data.labels.frame)
    if outline != state.outline:
        let_go()
    for page, texts in list(state.awaited.items()):
        if texts["data"] in (key, state.key):
            own = stored_texts(page)
            if "data" not in own:  # or else the visitor has moved on to another dataset there
                _clear(own)
                own.update({name: texts[name] for name in _ABOUT_THE_DATA if name in texts})
            del state.awaited[page]
    for texts in state.settings.values():
        if texts.get("data") == state.key:
            texts["data"] = key
    state.key, state.outline, state.choices = key, outline, choices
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
    if not budget.own_store().emptied:
        return ""
    sent = names(session().files.values())
    return (
        f"Your upload {sent} had to make room for newer ones: "
        f"all visitors' uploads share {budget.BYTES // budget.MB:,} MB of this server's memory."
    )


def link_to(page: str, source: Source) -> dict[str, str]:
    texts, key = stored_texts(page), address_key(source)
    kept = {name: text for name, text in texts.items() if name != READ}  # the page writes the present choices
    return for_address(kept) if texts.get("data") == key else {"data": key}


def _note_if_missing(settings: Settings, advice: str, always: bool = False) -> None:
    wanted, own = settings.texts.get("data", ""), uploaded()
    if wanted.startswith(UPLOAD) and not (own and address_key(own) == wanted):
        session().awaited[settings.name] = dict(settings.texts)
        for name in _ABOUT_THE_DATA:
            settings.texts.pop(name, None)
        if removal_notice() or wanted not in session().earlier_keys:
            settings.passing_notices.append(f"{removal_notice() or _NOT_LOADED} {advice}")
        elif not always:  # on Your data itself, the status says what has become of the file
            settings.passing_notices.append(_READ_OTHERWISE)
        return
    waits = not wanted and settings.name in session().awaited
    if removal_notice() and (always or waits):
        settings.notices.append(f"{removal_notice()} {advice}")
    elif waits and own and not always:
        settings.passing_notices.append(_READ_OTHERWISE)


def last_shown(page: str) -> Source:
    """The upload or built-in dataset that a page is set to, if it is at hand, and otherwise Iris."""
    key, own = stored_texts(page).get("data", ""), uploaded()
    if own and key == address_key(own):
        return own
    is_at_hand = key in BUILT_IN.options and (key != ONLINE or session().downloaded)
    return builtin(key if is_at_hand else BUILT_IN.default)


def own_for(settings: Settings) -> Source | None:
    """The upload or the drawing, for a page that shows nothing else. It goes into the URL."""
    if settings.texts.get("data") == DRAWING:
        settings.read["data"] = DRAWING
        return drawn(drawings.points_for(settings))
    _note_if_missing(settings, "Load the same file here.", always=True)
    own = uploaded()
    return _show_own(settings, own) if own else None


def choose(settings: Settings, reset: Iterable[str], default: str) -> Source:
    """The page's dataset. ``reset`` names the settings that make no sense for another one."""
    own = uploaded()
    options = BUILT_IN.options
    if drawings.latest() or settings.texts.get("data") == DRAWING:
        options = {DRAWING: "Your drawing", **options}
    if own:
        options = {address_key(own): f"Yours: {own.data.name}", **options}
    _note_if_missing(
        settings, "Iris is shown instead. Load the same file on the page “Your data” to get the view back."
    )
    reset = (*reset, "points")
    key = settings.select("data", "Dataset", Choice(options, default), part="data", reset=reset, width=170)
    if key == DRAWING:
        return drawn(drawings.points_for(settings))
    if own and key == address_key(own):
        if choices := session().choices:  # so that the same files give this view after a reload
            settings.texts[READ], settings.read[READ] = choices, ""
        return _show_own(settings, own)
    if key == ONLINE and not download_granted():
        raise InputError(
            "Parkinson is the one dataset that is not included. "
            "Download it with the button beside "
            "the list of datasets."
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
