"""The new rows and pictures that a visitor has added to a dataset: where they are kept, and their controls."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import InputError
from core.readers import ADDITIONS, NEW, PICTURES, Additions, File
from dashboard.settings.data_sources import DRAWING, UPLOAD, Source
from dashboard.streamlit_internals import sessions

from . import budget, markup

_ASKED = {
    NEW: "New rows to predict: a table with the same features. It needs no classes.",
    PICTURES: "Pictures: a zip of images, each named by its row's id.",
}


def _store() -> budget.UploadStore:
    """By owner: the key of the dataset for which its additions were last read, and the additions."""
    store = st.session_state.setdefault("additions", budget.UploadStore(sessions.own_id()))
    store.used = budget.own_store().used
    return store


def _owner(key: str) -> str:
    """Additions outlast the choices about an upload, and the edits of a drawing."""
    return next((kind for kind in (UPLOAD, DRAWING) if key.startswith(kind)), key)


def _keep(owner: str, read_for: str, added: Additions) -> None:
    contents = {name: kept for name, kept in (_store().contents | {owner: (read_for, added)}).items() if kept[1].files}
    size = budget.weigh(contents) if contents else 0
    if read_for and budget.own_store().size + size > budget.BYTES:
        raise InputError(
            f"Your files would take more than the {budget.BYTES // budget.MB:,} MB that this server keeps for uploads. "
            f"Start the dashboard with a larger {budget.SETTING}."
        )
    budget.put(_store(), contents, size)


def forget(owner: str, place: str | None = None) -> None:
    if kept := _store().contents.get(owner):
        _keep(owner, "", kept[1].without(place) if place else Additions())


def of(source: Source) -> Additions:
    read_for, added = _store().contents.get(_owner(source.key), (source.key, Additions()))
    if read_for != source.key:
        added = added.read(source.data)
        _keep(_owner(source.key), source.key, added)
    return added


def joined(source: Source) -> Source:
    added = of(source)
    new_key = added.files[NEW].digest if added.new else ""
    return replace(source, new=added.new, pictures=added.pictures, additions=added.digest, new_key=new_key)


def removal_notice() -> str:
    """It is given once."""
    emptied, _store().emptied = _store().emptied, False
    return "Your new rows and pictures had to make room for newer uploads. Add them again." * emptied


def as_file(picked: Any) -> File:
    """A browser sends a quotation mark in a name as %22."""
    return File(picked.name.replace("%22", '"'), picked.getvalue())


def drop_zone(source: Source, place: str) -> None:
    """A file picker that empties itself. A refusal stays under it until the next drop."""
    drops, refused_for, refusal = st.session_state.get(f"drops-{place}", (0, "", ""))
    if picked := st.file_uploader(_ASKED[place], key=f"picker-{place}@{drops}"):
        with st.spinner("Reading"):
            refusal = ""
            try:
                _keep(_owner(source.key), source.key, of(source).plus(place, as_file(picked), source.data))
            except InputError as cause:
                refusal = f"“{picked.name}” was not added. {cause}"
            st.session_state[f"drops-{place}"] = (drops + 1, source.key, refusal)
            sessions.forget_picked([picked])
        st.rerun()
    if refusal and refused_for == source.key:
        st.error(markup.literal(refusal))


def show_file(source: Source, place: str) -> None:
    if added := of(source).files.get(place):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.markdown(f"**{markup.literal(added.file.name)}** · {ADDITIONS[place]}", width="content")
            st.button("Remove", f"remove-{place}", on_click=forget, args=[_owner(source.key), place], type="tertiary")
        if added.refusal:
            st.error(markup.literal(added.refusal))
        else:
            markup.bullets([added.summary, *added.notes])
