"""The address at which phones reach a room, and its QR code. Finding it sends no packet."""

import re
import socket
from ipaddress import ip_address
from typing import Any, NamedTuple

import psutil
import segno

from core import InputError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg", "tailscale")
_ADDRESS = re.compile(r"(?=[!-~]{,500}\Z)(?P<scheme>https?)://(?P<host>\[.*\]|[^/:]*).*")
_EVERY_INTERFACE = ("", "0.0.0.0", "::")


class Listening(NamedTuple):
    """Where the server listens."""

    host: str
    port: int
    prefix: str  # such as "/courses/lab", or empty


def invitation(browsed: Any, code: str, listening: Listening) -> dict[str, Any]:
    """``browsed`` is the address of ``room/`` in the teacher's browser. The likeliest link comes first."""
    parts = _ADDRESS.fullmatch(str(browsed))
    if not parts:
        raise InputError("The dashboard's address should start with http(s)://, and have at most 500 plain characters.")
    roots, obstacle = [browsed], ""
    if _is_this_computer(parts["host"].strip("[]")):
        hosts = _reachable_hosts(listening.host)
        if hosts:
            roots = [f"{parts['scheme']}://{host}:{listening.port}{listening.prefix}/room/" for host in hosts]
        else:
            obstacle = "offline" if listening.host in _EVERY_INTERFACE else "localhost"
    return {"obstacle": obstacle, "links": [_link(root + code) for root in roots]}


def _link(address: str) -> dict[str, str]:
    return {"address": address, "qr": segno.make_qr(address).svg_data_uri(light="white", omitsize=True)}


def _is_this_computer(host: str) -> bool:
    return host in ("localhost", "::1", *_EVERY_INTERFACE) or host.startswith("127.") or host.endswith(".localhost")


def _reachable_hosts(listening_on: str) -> list[str]:
    if listening_on in _EVERY_INTERFACE:
        return _own_addresses()
    if _is_this_computer(listening_on):
        return []
    return [f"[{listening_on}]" if ":" in listening_on else listening_on]


def _own_addresses() -> list[str]:
    """Those of real networks come before those of containers and tunnels."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL) or ip_address(entry.address).is_link_local, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback
    ]
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]
