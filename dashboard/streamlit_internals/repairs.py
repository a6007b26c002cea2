"""Puts ``repairs.js`` on a page."""

from pathlib import Path

import streamlit as st

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_VIEWS = Path(__file__).parents[1] / "app_pages"
_PAGES = ["", *(view.stem for view in _VIEWS.iterdir())]


def install() -> None:
    component = st.components.v2.component("belief_lab_repairs", js=_SCRIPT, isolate_styles=False)
    component(key="unseen-repairs", data={"pages": _PAGES}, on_reconnected_change=lambda: None)
