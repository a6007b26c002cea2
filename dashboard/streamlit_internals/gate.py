"""Puts ``gate.js`` on a page, and echoes its questions."""

from pathlib import Path

import streamlit as st

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_KEY = "unseen-gate"


def install() -> None:
    echo = st.session_state.get(_KEY, {}).get("question") or 0
    component = st.components.v2.component("belief_lab_gate", js=_SCRIPT, isolate_styles=False)
    component(key=_KEY, data={"echo": echo}, on_question_change=lambda: None)
