"""The dataset's files, each with its role, and the places to which one can be added."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.readers import ADDITIONS, PLACES, Outcome, Part, Upload
from core.readers import upload_parts as places
from dashboard.page_parts import additions, markup, sources
from dashboard.page_parts.session import session

from . import uploads

_NEEDED = (places.ANSWERS, places.FEATURES)  # their pickers are in plain view


def _role(part: Part, outcome: Outcome) -> str:
    is_idle = outcome.used and part not in outcome.used
    return f"{part.inner}: " * bool(part.inner) + PLACES[part.holds].title + " (not used)" * bool(is_idle)


def show(upload: Upload, outcome: Outcome) -> DeltaGenerator:
    """Returns the row of places to which a file can be added."""
    for position, file in enumerate(upload.files):
        parts = [part for part in upload.parts if part.file == file and part.holds != places.NOTHING]
        roles = "; ".join(_role(part, outcome) for part in parts) or "not used"
        key = f"{position}@{session().serial}"
        with st.container(horizontal=True, vertical_alignment="center", gap="small", key=f"file-{position}"):
            st.markdown(f"**{markup.literal(file.name)}** · {markup.literal(roles)}", width="content")
            buttons = st.container(horizontal=True, wrap=False, width="content")
            if len(parts) == 1 and parts[0] in outcome.used and parts[0].holds != places.CREDAL:
                with buttons.popover("Replace", type="tertiary", key=f"replace-{key}"):
                    uploads.drop_zone("A corrected file. Your choices hold for it.", parts[0].holds)
            buttons.button("Remove", f"remove-{key}", on_click=uploads.remove, args=[position], type="tertiary")
    source = sources.uploaded()
    if source:
        for place in ADDITIONS:
            additions.show_file(source, place)
    with (row := st.container(horizontal=True, width="content", key="more-files")):
        for place in upload.open_places():
            if place not in _NEEDED:
                label = f"Add {PLACES[place].title}"
                with st.popover(label, type="tertiary", key=f"add-{place}@{session().serial}"):
                    uploads.drop_zone(label, place, several=place == places.CREDAL)
        if source:
            for place, title in ADDITIONS.items():
                verb = "Replace the" if place in additions.of(source).files else "Add"
                with st.popover(f"{verb} {title}", type="tertiary", key=f"add-{place}@{session().serial}"):
                    additions.drop_zone(source, place)
    return row


def ask_for_missing(upload: Upload) -> None:
    """Answers need features for the other pages, and features need answers."""
    for place in upload.open_places():
        if place in _NEEDED:
            why = "MDRL and the other pages need them" if place == places.FEATURES else "They give the labels"
            uploads.drop_zone(f"Add the {PLACES[place].title} here. {why}.", place)
