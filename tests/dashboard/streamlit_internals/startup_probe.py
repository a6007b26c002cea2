"""Start the dashboard without opening a port, and print what it would have done as JSON.

Usage: startup_probe.py (belief-lab | streamlit) ARGUMENT...

The variable RENAMED, such as config:_set_option, hides one of Streamlit's names from all but Streamlit.
"""

import asyncio
import json
import os
import socket
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import requests
import uvicorn
from streamlit import cli_util, config, net_util
from streamlit.runtime import Runtime
from streamlit.web import cli
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_server

seen = {"requests": [], "opened": []}


def refuse_network(event, arguments):
    if event in ("socket.bind", "socket.connect") and arguments[0].family != getattr(socket, "AF_UNIX", None):
        raise SystemExit(f"Streamlit got past the stubs, to {event} {arguments[1]}.")


def rename(module, hidden):
    class Renamed(ModuleType):
        def __getattribute__(self, name):
            if name == hidden and sys._getframe(1).f_globals["__name__"].startswith(("dashboard", "pkgutil")):
                raise AttributeError(name)
            return super().__getattribute__(name)

    import_module(f"streamlit.{module}").__class__ = Renamed


def bind(address, port, backlog):
    seen["bound"] = address
    return socket.socket()


def get(url, **_):
    seen["requests"].append(url)
    raise requests.ConnectionError


async def fetch_this_file(app):
    from dashboard.streamlit_internals.folders import serve

    with patch("streamlit.components.v1.component_registry.get_script_run_ctx"):  # as if a page were running
        address = serve("probe", Path(__file__).parent) + Path(__file__).name
    answers = asyncio.Queue()
    request = {"type": "http", "method": "GET", "path": f"/{address}", "query_string": b"", "headers": []}
    await app(request, asyncio.Queue().get, answers.put)
    return b"".join(answers.get_nowait().get("body", b"") for _ in range(answers.qsize())).decode()


async def start_and_stop(server, sockets=None):
    server.config.load()
    lifespan = server.config.lifespan_class(server.config)
    await lifespan.startup()
    server.started = not lifespan.should_exit
    server_util.is_url_from_allowed_origins("http://elsewhere.invalid")
    seen["options"] = {key: option.value for key, option in config.get_config_options().items()}
    seen["sessions kept for"] = Runtime.instance()._session_mgr._session_storage._cache.ttl
    seen["served"] = await fetch_this_file(server.config.loaded_app)
    await lifespan.shutdown()


if __name__ == "__main__":
    sys.addaudithook(refuse_network)
    starlette_server._bind_socket = bind
    uvicorn.Server.serve = start_and_stop
    requests.get = get
    net_util.get_internal_ip = lambda: "192.0.2.1"
    cli_util.open_browser = seen["opened"].append
    if "RENAMED" in os.environ:
        rename(*os.environ["RENAMED"].split(":"))
    try:
        if sys.argv.pop(1) == "belief-lab":
            from dashboard.launch import main

            main()
        else:
            cli.main(prog_name="streamlit")
    finally:
        print(json.dumps(seen, default=str))
