"""The room's place in the server. This module is imported before the first page, so it imports nothing heavy."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send


class Listening(NamedTuple):
    """Where the server listens."""

    host: str
    port: int
    prefix: str  # such as "/courses/lab", or empty


def room_route(base_path: str, listening: Callable[[str], Listening]) -> Mount:
    """All that lies under ``room/``. Its code loads with the first request, when the port is settled."""
    prefix = f"/{base_path.strip('/')}".rstrip("/")
    app: ASGIApp | None = None

    def load() -> ASGIApp:
        from .routes import Routes

        return Routes(listening(prefix)).app

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal app
        if app is None:
            loaded = await run_in_threadpool(load)
            app = app or loaded  # another request may have finished loading first
        await app(scope, receive, send)

    return Mount(f"{prefix}/room", app=answer)
