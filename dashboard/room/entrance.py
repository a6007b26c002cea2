"""The room's place in the server. This module is imported before the first page, so it imports nothing heavy."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack

from starlette.concurrency import run_in_threadpool
from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send


def room_route(base_path: str, host_and_port: Callable[[], tuple[str, int]], at_stop: ExitStack) -> Mount:
    """All that lies under ``room/``. Its code loads with the first request, when the port is settled."""
    prefix = f"/{base_path.strip('/')}".rstrip("/")
    app: ASGIApp | None = None
    loading = asyncio.Lock()  # after a restart all phones ask at once, and only one load can have the file

    def load() -> ASGIApp:
        from .invitations import Listening
        from .routes import Routes

        routes = Routes(Listening(*host_and_port(), prefix))
        at_stop.callback(routes.rooms.store.close)
        return routes.app

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal app
        async with loading:
            app = app or await run_in_threadpool(load)
        await app(scope, receive, send)

    return Mount(f"{prefix}/room", app=answer)
