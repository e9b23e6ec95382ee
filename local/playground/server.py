"""The page's files, and the three calls that it makes."""

import errno
import json
from dataclasses import replace
from importlib import resources
from urllib.parse import parse_qsl

import msgspec

from local.loopback import LoopbackServer, Request, Response
from local.playground.inputs import Input
from local.playground.session import Impossible, Session

# A browser gives one host six connections, so a seventh window must not wait long for its turn.
LONG_POLL = 1

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def page_server(session: Session, port: int = 0) -> LoopbackServer:
    """On `port`, or on a free one if that is taken."""

    def respond(request: Request) -> Response:
        try:
            response = _route(session, request)
        except msgspec.MsgspecError as malformed:
            response = _json({"error": str(malformed)}, 400)
        except UnicodeDecodeError:
            response = _json({"error": "The body is not UTF-8."}, 400)
        except Impossible as refused:
            response = _json({"error": str(refused)}, 409)
        return replace(response, headers=_HEADERS)

    try:
        return LoopbackServer(respond, port)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        return LoopbackServer(respond)


class _Query(msgspec.Struct):
    player: int
    after: int = -1
    message: int = 0


def _route(session: Session, request: Request) -> Response:
    match request.method, request.path:
        case "POST", "/api/act":
            # Another site's form cannot send this type, even from a browser that omits Origin.
            if request.headers.get("content-type") != "application/json":
                return _json({"error": "The body must be application/json."}, 415)
            return _json(session.perform(msgspec.json.decode(request.body, type=Input)))
        case "GET", "/api/screen":
            query, world = _query(request), session.api.world
            with world.lock:
                changed = world.lock.wait_for(lambda: world.revision != query.after, LONG_POLL)
            return _json(session.screen(query.player)) if changed else Response(204)
        case "GET", "/api/photo":
            query = _query(request)
            if photo := session.message(query.player, query.message).photo:
                return Response(200, photo, "image/png" if photo.startswith(b"\x89PNG") else "image/jpeg")
        case "GET", path:
            for file in (resources.files(__package__) / "static").iterdir():
                if file.name == (path[1:] or "index.html"):
                    return Response(
                        200, file.read_bytes(), f"{_TYPES[file.name.split('.')[-1]]}; charset=utf-8"
                    )
    return _json({"error": "There is nothing here."}, 404)


def _query(request: Request) -> _Query:
    return msgspec.convert(dict(parse_qsl(request.query)), _Query, strict=False)


def _json(body: object, status: int = 200) -> Response:
    return Response(status, json.dumps(body).encode())
