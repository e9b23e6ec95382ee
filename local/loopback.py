"""Serves a WSGI application to this machine's programs, and to its own pages.

The server is waitress, because Flask's own closes the connection after every response. A warm Lambda keeps
its connections open between invocations, and so it must in the tests and the bench.
"""

import logging
import socket
import threading
from collections.abc import Iterable
from typing import Any, Self
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server
from werkzeug.exceptions import Forbidden

MAX_BODY = 20 * 2**20

# Below this level waitress reports each client that hangs up, with a path that may hold the bot's token.
logging.getLogger("waitress").setLevel(logging.ERROR)


class LoopbackServer:
    """Serves `app` on 127.0.0.1 while it is entered, `threads` requests at a time."""

    def __init__(self, app: WSGIApplication, port: int = 0, threads: int = 16) -> None:
        self._app = app
        self._threads = threads
        self._listener = socket.create_server(("127.0.0.1", port))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self) -> Self:
        self._watched: dict[int, Any] = {}
        self._server: Any = create_server(
            self._guarded,
            self._watched,
            sockets=[self._listener],
            threads=self._threads,
            max_request_body_size=MAX_BODY,
            asyncore_use_poll=True,
        )
        self._loop = threading.Thread(target=self._server.run, daemon=True)
        self._loop.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Hang up on everyone, without waiting for a long poll to end."""
        # waitress has no call that stops it. Its loop ends when it has no socket left to watch.
        self._server.trigger.pull_trigger(self._watched.clear)
        self._loop.join()
        self._listener.close()
        for connection in list(self._server.active_channels.values()):
            connection.handle_close()
        threading.Thread(target=self._retire, daemon=True).start()

    def _retire(self) -> None:
        """A worker that is finishing a request still writes to the server's pipe, so that closes last."""
        self._server.task_dispatcher.shutdown()
        self._server.close()

    def _guarded(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Refuse a request that another site's page made a browser send.

        Checking Host stops DNS rebinding, and checking Origin stops ordinary cross-site requests.
        """
        host = environ.get("HTTP_HOST", "")
        ours = host.partition(":")[0] in ("127.0.0.1", "localhost")
        if not ours or environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            return Forbidden("Only for this machine's own pages.")(environ, start_response)
        return self._app(environ, start_response)
