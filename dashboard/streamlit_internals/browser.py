"""What a page sends to the browser to work on Streamlit's markup: stylesheets, ``repairs.js`` and ``gate.js``."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

_HERE = Path(__file__).parent
_PAGES = ["", *(folder.name for folder in (_HERE.parent / "app_pages").iterdir())]


def component(script: Path) -> ComponentRenderer:
    """Streamlit runs the script from a string, so it can import other modules only by their whole address."""
    return st.components.v2.component(f"belief_lab_{script.stem}", js=script.read_text("utf-8"), isolate_styles=False)


_repairs = component(_HERE / "repairs.js")
_gate = component(_HERE / "gate.js")


@cache
def stylesheet(presenter: bool) -> str:
    names = ["page.css", "results.css", *["presenter.css"] * presenter]
    return "".join((_HERE / name).read_text("utf-8") for name in names)


def install_repairs() -> None:
    _repairs(key="unseen-repairs", data={"pages": _PAGES}, on_reconnected_change=lambda: None)


def install_gate() -> None:
    """The gate learns from the echo of its last question that Python has seen all earlier edits."""
    echo = st.session_state.get("unseen-gate", {}).get("question") or 0
    _gate(key="unseen-gate", data={"echo": echo}, on_question_change=lambda: None)


def serve(name: str, folder: Path) -> str:
    """Have Streamlit serve a folder, and return its address relative to the root, which only the browser knows."""
    return f"component/{declare_component(name, path=folder).name}/"
