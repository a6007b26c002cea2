"""A small reverse proxy on localhost, which serves one server under a path prefix, websockets included."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@contextmanager
def proxy(server, prefix, strip):
    """Yield the proxied address. Like nginx, it adds a missing slash to the prefix and knows nothing outside it."""

    class Handler(BaseHTTPRequestHandler):
        rbufsize = 0  # a request's body must stay in the socket for `relay`

        def forward(self):
            if urlsplit(self.path).path == prefix:
                self.send_response(301)
                self.send_header("Location", self.path.replace(prefix, f"{prefix}/", 1))
                return self.end_headers()
            if not self.path.startswith(f"{prefix}/"):
                return self.send_error(404)
            if "Upgrade" not in self.headers:
                del self.headers["Connection"]
                self.headers["Connection"] = "close"
            path = self.path.removeprefix(prefix) if strip else self.path
            lines = [f"{self.command} {path} HTTP/1.1", *(f"{name}: {text}" for name, text in self.headers.items())]
            with suppress(ConnectionError), socket.create_connection(("localhost", urlsplit(server).port)) as upstream:
                upstream.sendall("\r\n".join([*lines, "", ""]).encode("latin-1"))
                relay(self.connection, upstream)

        do_GET = do_PUT = do_POST = do_DELETE = forward

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False) as listener:
        listener.request_queue_size = 64
        listener.server_bind()
        listener.server_activate()
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield f"http://localhost:{listener.server_port}{prefix}"
        finally:
            listener.shutdown()


def relay(one, other):
    """Pass bytes both ways until either side closes."""
    while True:
        for source in select.select([one, other], [], [])[0]:
            chunk = source.recv(65536)
            if not chunk:
                return
            (other if source is one else one).sendall(chunk)
