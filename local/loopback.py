"""A keep-alive HTTP server that only this machine's programs, and its own pages, can use.

Werkzeug's server cannot take its place, because it closes the connection after every response.
A warm Lambda keeps its connections open between invocations, and so it must in the tests and the bench.
"""

import contextlib
import socket
import sys
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any, Self

MAX_BODY = 20 * 2**20


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: str
    headers: Mapping[str, str]
    """Names are in lower case."""
    body: bytes


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes = b""
    content_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)


class LoopbackServer:
    """Serves `respond` on 127.0.0.1, a thread per connection, while it is entered."""

    def __init__(self, respond: Callable[[Request], Response], port: int = 0) -> None:
        self._server = _Server(respond, port)
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._server.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, respond: Callable[[Request], Response], port: int) -> None:
        self.respond = respond
        self.connections: set[socket.socket] = set()
        super().__init__(("127.0.0.1", port), _Handler)

    def server_bind(self) -> None:
        # HTTPServer's version of this method looks the host's name up, which can take seconds on a laptop.
        TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1
    server: _Server

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def do_POST(self) -> None:
        response = self._refusal()
        if response:
            self.close_connection = True
        else:
            headers = {name.lower(): value for name, value in self.headers.items()}
            body = self.rfile.read(int(headers.get("content-length", 0)))
            path, _, query = self.path.partition("?")
            response = self.server.respond(Request(self.command, path, query, headers, body))
        self.send_response(response.status)
        self.send_header("Content-Type", response.content_type)
        self.send_header("Content-Length", str(len(response.body)))
        if self.close_connection:
            self.send_header("Connection", "close")
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    do_GET = do_PUT = do_POST

    def _refusal(self) -> Response | None:
        """Refuse a malformed request, or one that another site's page made a browser send.

        Checking Host stops DNS rebinding, and checking Origin stops ordinary cross-site requests.
        """
        host = self.headers.get("Host", "")
        ours = host.partition(":")[0] in ("127.0.0.1", "localhost")
        if not ours or self.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return Response(403, b"Only for this machine's own pages.", "text/plain")
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or "Transfer-Encoding" in self.headers:
            return Response(411, b"The body needs a Content-Length.", "text/plain")
        if int(length) > MAX_BODY:
            return Response(413, b"The body is too large.", "text/plain")
        return None

    def log_message(self, format: str, *args: Any) -> None:
        """Stay silent: a Bot API path holds the token."""
