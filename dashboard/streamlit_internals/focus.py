"""Sending the keyboard's focus, and the screen with it, to the part of a page that a button changes."""

from collections.abc import Callable
from typing import Any

import streamlit as st

# The count of presses makes each script differ from the last, so that the browser runs it.
_SCRIPT = """<script data-presses="{presses}">
for (const part of document.querySelectorAll(".st-key-{key}")) {{
  part.tabIndex = -1;
  part.focus({{ preventScroll: true }});
  part.scrollIntoView({{ block: "nearest" }});
}}
</script>"""


def focusing(key: str, action: Callable[..., None]) -> Callable[..., None]:
    """A button's callback that runs ``action``, and then focuses the container with this key."""
    memory = st.session_state.setdefault(f"focus {key}", {"presses": 0, "due": False})
    with st.container(key=f"focus-{key}"):
        if memory["due"]:
            st.html(_SCRIPT.format(key=key, presses=memory["presses"]), unsafe_allow_javascript=True)
            memory["due"] = False

    def callback(*arguments: Any) -> None:
        action(*arguments)
        memory.update(presses=memory["presses"] + 1, due=True)

    return callback
