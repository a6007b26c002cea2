"""The entry point. Streamlit imports it once to get the server, then runs it as a script for every page view."""

import sys
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent
if str(HERE.parent) not in sys.path:  # `streamlit run` adds only the script's own folder
    sys.path.insert(0, str(HERE.parent))

from dashboard.internals import server  # noqa: E402


def show_page() -> None:
    st.set_page_config(layout="wide", page_icon=str(HERE / "live" / "icon.svg"))
    st.logo(str(HERE / "live" / "logo.svg"), size="large")
    st.navigation(
        {
            "Learn": [st.Page("views/basics.py", title="Basics"), st.Page("views/lessons.py", title="Lessons")],
            "Atypical instances": [
                st.Page("views/plane.py", title="The plane", default=True),
                st.Page("views/properties.py", title="Properties"),
            ],
            "Uncertain labels": [
                st.Page("views/noise.py", title="Label noise"),
                st.Page("views/students.py", title="Students"),
                st.Page("views/experiments.py", title="Experiments"),
            ],
            "Research": [st.Page("views/data.py", title="Your data"), st.Page("views/novelty.py", title="Novelty")],
        },
        position="top",
    ).run()


if __name__ == "__main__":
    show_page()
else:
    server.prepare()
    app = st.App(HERE / "app.py", lifespan=server.lifespan)  # Streamlit looks for this assignment in the source
