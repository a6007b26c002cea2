"""The new rows and pictures that a visitor has added to a dataset: where they are kept, and their controls."""

from dataclasses import replace

import streamlit as st

from core.readers import ADDITIONS, NEW, PICTURES, Additions, File
from dashboard.settings.data_sources import DRAWING, UPLOAD, Source

from . import budget, markup, widgets

_ASKED = {
    NEW: "New rows to predict: a table with the same features. It needs no classes.",
    PICTURES: "Pictures: a zip of images, each named by its row's id.",
}


def _by_owner() -> dict[str, tuple[str, Additions]]:
    """The additions, with the key of the dataset for which they were last read."""
    return budget.kept("additions") or {}


def _owner(key: str) -> str:
    """Additions outlast the choices about an upload, and the edits of a drawing."""
    return next((kind for kind in (UPLOAD, DRAWING) if key.startswith(kind)), key)


def _keep(owner: str, read_for: str, added: Additions, is_new: bool = False) -> None:
    by_owner = {name: kept for name, kept in (_by_owner() | {owner: (read_for, added)}).items() if kept[1].files}
    size = budget.weigh(by_owner) if by_owner else 0
    if is_new:
        budget.require_room(size, beside=["upload", "source"])
    budget.keep("additions", by_owner, size)


def forget(owner: str, place: str | None = None) -> None:
    if kept := _by_owner().get(owner):
        _keep(owner, "", kept[1].without(place) if place else Additions())


def of(source: Source) -> Additions:
    read_for, added = _by_owner().get(_owner(source.key), (source.key, Additions()))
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
    if "additions" not in (lost := budget.own_store().lost):
        return ""
    lost.remove("additions")
    return "Your new rows and pictures had to make room for newer uploads. Add them again."


def drop_zone(source: Source, place: str) -> None:
    def take(files: list[File]) -> None:
        _keep(_owner(source.key), source.key, of(source).plus(place, files[0], source.data), is_new=True)

    widgets.drop_zone(_ASKED[place], place, take, about=source.key)


def show_file(source: Source, place: str) -> None:
    if added := of(source).files.get(place):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.markdown(f"**{markup.literal(added.file.name)}** · {ADDITIONS[place]}", width="content")
            st.button("Remove", f"remove-{place}", on_click=forget, args=[_owner(source.key), place], type="tertiary")
        if added.refusal:
            st.error(markup.literal(added.refusal))
        else:
            markup.bullets(added.notes)
