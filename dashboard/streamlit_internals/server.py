"""Starting the server. ``belief-lab`` gets here before the port is open, and ``streamlit run`` just after."""

import logging
import runpy
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import streamlit as st
from streamlit import cli_util, config, net_util
from streamlit.web import bootstrap
from streamlit.web.server import server_util

from . import defaults

# Streamlit asks a web service for this machine's outside address, and no setting always stops it.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]

at_stop = ExitStack()  # a server that a signal stops never reaches ``atexit``


def run(script: Path, flags: list[str]) -> None:
    """Do what ``streamlit run`` does, with our settings in place from the start."""
    config.on_config_parsed(defaults.apply, force_connect=True, lock=True)
    sys.argv = ["streamlit", "run", str(script), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def prepare() -> None:
    """Catch up with ``run`` if the server was started another way. No request has been answered yet."""
    listening_on, welcome_was_held = st.get_option("server.address"), st.get_option("logger.hideWelcomeMessage")
    defaults.apply()
    config.on_config_parsed(defaults.apply, force_connect=True, lock=True)  # for when a config.toml is edited
    if st.get_option("server.address") != listening_on:
        logging.getLogger(__name__).warning(
            "Belief Lab listens on %s, because `streamlit run` does not take server.address from your config.toml. "
            "Start it with `belief-lab`, or pass --server.address.",
            listening_on,
        )
        config.set_option("server.address", listening_on)
    if welcome_was_held:
        bootstrap._print_url(is_running_hello=False)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """Open the browser, which Streamlit does for a script but not for an ``st.App``."""
    if not st.get_option("server.headless"):
        setting = "browser.serverAddress" if config.is_manually_set("browser.serverAddress") else "server.address"
        host = server_util.get_display_address(st.get_option(setting))
        cli_util.open_browser(server_util.get_url(host))
    with at_stop:
        yield
