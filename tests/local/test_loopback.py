"""How the server begins and ends. The playground's tests show whom it refuses."""

import http.client
import threading
from contextlib import closing

import pytest
from werkzeug import Request, Response

from local.loopback import LoopbackServer


def connect(server):
    return closing(http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30))


def test_it_listens_on_loopback_only():
    with LoopbackServer(Response()) as server:
        assert server._listener.getsockname()[0] == "127.0.0.1"


def test_leaving_hangs_up_on_a_call_that_is_still_waiting_and_frees_the_port():
    arrived, release = threading.Event(), threading.Event()

    @Request.application
    def long_poll(_):
        arrived.set()
        release.wait(30)
        return Response()

    server = LoopbackServer(long_poll)
    with connect(server) as waiting:
        with server:
            waiting.request("GET", "/")
            assert arrived.wait(30)
        with pytest.raises(ConnectionError):
            waiting.getresponse()
    release.set()
    with LoopbackServer(Response("again"), waiting.port) as second, connect(second) as connection:
        connection.request("GET", "/")
        assert connection.getresponse().read() == b"again"
