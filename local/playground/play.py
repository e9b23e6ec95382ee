"""`not-alone play`."""

import contextlib
import os
import signal
import time
import webbrowser
from typing import Annotated

import typer

DEFAULT_PORT = 8765


def play(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port. A free one is used if it is taken.")
    ] = DEFAULT_PORT,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in your browser, in a simulated group chat. It needs no accounts and no network."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Only what needs attention should reach the terminal. Powertools reads these on import.
    os.environ.setdefault("POWERTOOLS_LOG_LEVEL", "WARNING")
    os.environ.setdefault("POWERTOOLS_METRICS_DISABLED", "true")
    with contextlib.suppress(KeyboardInterrupt):
        from local.playground.backend import running_bot
        from local.playground.clock import Clock
        from local.playground.server import page_server
        from local.playground.session import Session

        clock = Clock()
        with running_bot(clock) as api, page_server(Session(api, clock), port) as page:
            typer.echo(f"The playground is at {page.url}")
            typer.echo("Press Ctrl-C to stop it. Its games are not kept.")
            if browser:
                webbrowser.open(page.url)
            while True:
                time.sleep(3600)
