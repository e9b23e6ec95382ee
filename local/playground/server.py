"""The page's files, and the three calls that it makes."""

import errno
import mimetypes

import msgspec
from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from local.loopback import LoopbackServer
from local.playground.inputs import Input
from local.playground.session import Impossible, Session

# A browser gives one host six connections, so a seventh window must not wait long for its turn.
LONG_POLL = 1

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Windows takes file types from its registry, which may call a script plain text. A browser would not run it.
mimetypes.add_type("text/javascript", ".js")


class _Query(msgspec.Struct):
    player: int
    after: int = -1
    message: int = 0


def page_server(session: Session, port: int = 0) -> LoopbackServer:
    """On `port`, or on a free one if that is taken."""
    app = _page(session)
    try:
        return LoopbackServer(app, port)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        return LoopbackServer(app)


def _page(session: Session) -> Flask:
    app = Flask(__name__, static_url_path="")
    # The page lists the switches in the order in which they come.
    app.json.sort_keys = False  # type: ignore[attr-defined]

    @app.get("/")
    def index() -> ResponseReturnValue:
        return app.send_static_file("index.html")

    @app.post("/api/act")
    def act() -> ResponseReturnValue:
        # Another site's form cannot send this type, even from a browser that omits Origin.
        if not request.is_json:
            abort(415, "The body must be application/json.")
        return session.perform(msgspec.json.decode(request.data, type=Input))

    @app.get("/api/screen")
    def screen() -> ResponseReturnValue:
        query, world = _query(), session.api.world
        with world.lock:
            changed = world.lock.wait_for(lambda: world.revision != query.after, LONG_POLL)
        return session.screen(query.player) if changed else ("", 204)

    @app.get("/api/photo")
    def photo() -> ResponseReturnValue:
        query = _query()
        image = session.message(query.player, query.message).photo or abort(404, "It has no photo.")
        return Response(image, mimetype="image/png" if image.startswith(b"\x89PNG") else "image/jpeg")

    app.register_error_handler(msgspec.MsgspecError, lambda malformed: _error(str(malformed), 400))
    app.register_error_handler(UnicodeDecodeError, lambda _: _error("The body is not UTF-8.", 400))
    app.register_error_handler(Impossible, lambda refused: _error(str(refused), 409))
    app.register_error_handler(HTTPException, lambda error: _error(error.description, error.code))
    app.after_request(_with_headers)
    return app


def _query() -> _Query:
    return msgspec.convert(request.args.to_dict(), _Query, strict=False)


def _error(reason: str, status: int) -> ResponseReturnValue:
    return {"error": reason}, status


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
