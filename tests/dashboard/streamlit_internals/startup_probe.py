"""Start the dashboard without opening a port, and print what it would have done as JSON.

Usage: startup_probe.py (belief-lab | streamlit) ARGUMENT...
"""

import json
import socket
import sys

import requests
import uvicorn
from streamlit import cli_util, config, net_util
from streamlit.runtime import Runtime
from streamlit.web import cli
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_server

from dashboard import warm_up

seen = {"requests": [], "opened": []}


def refuse_network(event, arguments):
    if event in ("socket.bind", "socket.connect") and arguments[0].family != getattr(socket, "AF_UNIX", None):
        raise SystemExit(f"Streamlit got past the stubs, to {event} {arguments[1]}.")


def bind(address, port, backlog):
    seen["bound"] = address
    return socket.socket()


def get(url, **_):
    seen["requests"].append(url)
    raise requests.ConnectionError


async def start_and_stop(server, sockets=None):
    server.config.load()
    lifespan = server.config.lifespan_class(server.config)
    await lifespan.startup()
    server.started = not lifespan.should_exit
    server_util.is_url_from_allowed_origins("http://elsewhere.invalid")
    seen["options"] = {key: option.value for key, option in config.get_config_options().items()}
    seen["sessions kept for"] = Runtime.instance()._session_mgr._session_storage._cache.ttl
    await lifespan.shutdown()


if __name__ == "__main__":
    sys.addaudithook(refuse_network)
    starlette_server._bind_socket = bind
    uvicorn.Server.serve = start_and_stop
    requests.get = get
    warm_up.start = lambda: None  # importing the maths would take most of the time
    net_util.get_internal_ip = lambda: "192.0.2.1"
    cli_util.open_browser = seen["opened"].append
    try:
        if sys.argv.pop(1) == "belief-lab":
            from dashboard.launch import main

            main()
        else:
            cli.main(prog_name="streamlit")
    finally:
        print(json.dumps(seen, default=str))
