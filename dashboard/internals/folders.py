"""Static files, through the route that Streamlit keeps for custom components."""

from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component


def serve(name: str, folder: Path) -> str:
    """Have Streamlit serve a folder, and return its address."""
    parts = [
        st.get_option("server.baseUrlPath").strip("/"),
        "component",
        declare_component(name, path=folder).name,
    ]
    return "/" + "/".join(filter(None, parts)) + "/"
