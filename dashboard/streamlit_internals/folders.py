"""Static files, through the route that Streamlit keeps for custom components."""

from pathlib import Path

from streamlit.components.v1 import declare_component


def serve(name: str, folder: Path) -> str:
    """Have Streamlit serve a folder, and return its address relative to the dashboard's root.

    Only the browser knows that root, since a proxy may strip a prefix. ``bridge.js`` completes the address.
    """
    return f"component/{declare_component(name, path=folder).name}/"
