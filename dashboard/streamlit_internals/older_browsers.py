"""Puts ``older_browsers.js`` ahead of Streamlit's own script, in the HTML that every page starts from."""

from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_STREAMLITS_SCRIPT = b'<script type="module" crossorigin'
_OUR_SCRIPT = b"<script>" + Path(__file__).with_suffix(".js").read_bytes() + b"</script>"


class OlderBrowsers:
    """ASGI middleware. All but Streamlit's HTML passes untouched."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        request_headers = MutableHeaders(scope=scope)
        for name in ("accept-encoding", "if-none-match", "if-modified-since"):  # so that the HTML comes, and as text
            del request_headers[name]
        start: Message = {}

        async def send_with_script(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            if start:
                if _is_streamlits_page(start, message):
                    message["body"] = message["body"].replace(_STREAMLITS_SCRIPT, _OUR_SCRIPT + _STREAMLITS_SCRIPT, 1)
                    headers = MutableHeaders(scope=start)
                    headers["content-length"] = str(len(message["body"]))
                await send(dict(start))
                start.clear()
            await send(message)

        await self.app(scope, receive, send_with_script)


def _is_streamlits_page(start: Message, first_part: Message) -> bool:
    is_html = Headers(raw=start["headers"]).get("content-type", "").startswith("text/html")
    return is_html and not first_part.get("more_body") and _STREAMLITS_SCRIPT in first_part.get("body", b"")
