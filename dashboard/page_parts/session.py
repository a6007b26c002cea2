"""What a visitor's session remembers of the settings."""

import streamlit as st


def stored_texts(page: str) -> dict[str, str]:
    """A page's settings that differ from their defaults, as an address writes them."""
    return st.session_state.setdefault("settings", {}).setdefault(page, {})


def clock() -> int:
    """How many times this session has started some settings afresh."""
    return st.session_state.get("clock", 0)
