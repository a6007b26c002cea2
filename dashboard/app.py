"""The entry point. Streamlit imports it once to get the server, then runs it as a script for every page view."""

import sys
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

HERE = Path(__file__).resolve().parent
if str(HERE.parent) not in sys.path:  # `streamlit run` adds only the script's own folder
    sys.path.insert(0, str(HERE.parent))

from dashboard import warm_up  # noqa: E402
from dashboard.room.entrance import room_route  # noqa: E402
from dashboard.settings.environment import upload_megabytes  # noqa: E402
from dashboard.streamlit_internals import server  # noqa: E402
from dashboard.streamlit_internals.older_browsers import OlderBrowsers  # noqa: E402


def _page(name: str, title: str, default: bool = False) -> st.Page:
    return st.Page(f"app_pages/{name}/page.py", title=title, url_path=name, default=default)


def _host_and_port() -> tuple[str, int]:
    return st.get_option("server.address") or "", st.get_option("server.port")


def show_page() -> None:
    st.set_page_config(layout="wide", page_icon=str(HERE / "page_parts" / "icon.svg"))
    st.logo(str(HERE / "page_parts" / "logo.svg"), size="large")
    st.navigation(
        {
            "Learn": [_page("basics", "Basics"), _page("lessons", "Lessons")],
            "Atypical instances": [
                _page("plane", "The plane", default=True),
                _page("draw", "Draw"),
                _page("properties", "Properties"),
            ],
            "Rich labels": [
                _page("noise", "Label noise"),
                _page("students", "Students"),
                _page("experiments", "Experiments"),
            ],
            "Research": [_page("data", "Your data"), _page("rows", "Rows"), _page("novelty", "Novelty")],
        },
        position="top",
    ).run()


if __name__ == "__main__":
    warm_up.wait()
    show_page()
else:
    upload_megabytes()  # a bad value stops the start, and not the first visitor's page
    server.prepare()
    warm_up.start()
    routes = [room_route(st.get_option("server.baseUrlPath"), _host_and_port, server.at_stop)]
    # Streamlit looks for this assignment in the source.
    app = st.App(HERE / "app.py", lifespan=server.lifespan, routes=routes, middleware=[Middleware(OlderBrowsers)])
