"""The room's place in the server. This module is imported before the first page, so it imports nothing heavy."""

from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send


class Listening(NamedTuple):
    """Where the server listens."""

    host: str
    port: int
    prefix: str  # such as "/courses/lab", or empty


def room_route(listening: Listening) -> Mount:
    """All that lies under ``room/``. Its code loads with the first request."""
    app: ASGIApp | None = None

    def load() -> ASGIApp:
        from .routes import Routes

        return Routes(listening).app

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal app
        if app is None:
            loaded = await run_in_threadpool(load)
            app = app or loaded  # another request may have finished loading first
        await app(scope, receive, send)

    return Mount(f"{listening.prefix}/room", app=answer)
