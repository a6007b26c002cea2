"""Text to take away. ``repairs.js`` works its button."""

import streamlit as st


def copyable(text: str, language: str | None = "python") -> None:
    with st.container(gap="xsmall"):
        st.code(text, language=language, wrap_lines=True)
        st.html('<div class="lab copy"><button type="button" aria-live="polite">Copy</button></div>')
