"""The address at which phones reach a room, and its QR code. Finding it sends no packet."""

import socket
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil
import segno

from core import InputError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg", "tailscale")
_LONGEST_ADDRESS = 500


class Listening(NamedTuple):
    """Where the server listens."""

    host: str
    port: int
    prefix: str  # such as "/courses/lab", or empty


def invitation(browsed: Any, code: str, listening: Listening) -> dict[str, Any]:
    """``browsed`` is the address of ``room/`` in the teacher's browser. The likeliest link comes first."""
    if not (isinstance(browsed, str) and browsed.startswith(("http://", "https://"))):
        raise InputError("The dashboard's address should start with http:// or https://.")
    if len(browsed) > _LONGEST_ADDRESS or not browsed.isascii():
        raise InputError(f"The dashboard's address should have at most {_LONGEST_ADDRESS} plain characters.")
    try:
        parts = urlsplit(browsed)
    except ValueError:
        raise InputError("The dashboard's address cannot be read.") from None
    roots, obstacle = [browsed], ""
    if _is_this_computer(parts.hostname or ""):
        hosts = _reachable_hosts(listening.host)
        if hosts:
            roots = [f"{parts.scheme}://{host}:{listening.port}{listening.prefix}/room/" for host in hosts]
        else:
            obstacle = "offline" if _is_every_interface(listening.host) else "localhost"
    return {"obstacle": obstacle, "links": [_link(root + code) for root in roots]}


def _link(address: str) -> dict[str, str]:
    return {"address": address, "qr": segno.make_qr(address).svg_data_uri(light="white", omitsize=True)}


def _is_every_interface(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def _is_this_computer(host: str) -> bool:
    is_loopback = host in ("localhost", "::1") or host.startswith("127.") or host.endswith(".localhost")
    return is_loopback or _is_every_interface(host)


def _reachable_hosts(listening_on: str) -> list[str]:
    if _is_every_interface(listening_on):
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
