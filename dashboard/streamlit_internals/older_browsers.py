"""Puts ``older_browsers.js`` ahead of Streamlit's own script, in the HTML that every page starts from."""

from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_STREAMLITS_SCRIPT = b'<script type="module" crossorigin'
_OUR_SCRIPT = b"<script>" + Path(__file__).with_suffix(".js").read_bytes() + b"</script>"


class OlderBrowsers:
    """ASGI middleware. Only the body of Streamlit's HTML is changed."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        request_headers = MutableHeaders(scope=scope)
        for name in ("accept-encoding", "if-none-match", "if-modified-since"):  # so that the HTML comes, and as text
            del request_headers[name]
        is_html = False

        async def send_with_script(message: Message) -> None:
            nonlocal is_html
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if is_html := headers.get("content-type", "").startswith("text/html"):
                    del headers["content-length"]
            elif is_html and "body" in message:
                message["body"] = message["body"].replace(_STREAMLITS_SCRIPT, _OUR_SCRIPT + _STREAMLITS_SCRIPT, 1)
            await send(message)

        await self.app(scope, receive, send_with_script)
