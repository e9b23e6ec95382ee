"""`not-alone poll`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from local.bot_token import ask_for_token
from local.poll import CannotPoll, Replaced
from local.poll.paths import default_file


def poll(
    file: Annotated[
        Path | None,
        typer.Option(help="Where games are saved.", show_default="one file per bot, in your settings folder"),
    ] = None,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Take the bot from its webhook, or back from another poll.")
    ] = False,
) -> None:
    """Run the bot from this machine, against real Telegram. Reads BOT_TOKEN, or asks for it."""
    token = ask_for_token()
    from local.poll.server import serve

    path = (file or default_file(token)).expanduser()
    # Without this mark, each restart of a service would take the bot back, with games of its own.
    mark = Path(f"{path}.replaced")
    try:
        if os.path.exists(mark):
            if not take_over:
                raise Replaced("Another `poll` took this bot over, so this one stays stopped.")
            mark.unlink()
        serve(token, path, take_over)
    except Replaced as reason:
        with suppress(OSError):
            mark.touch()
        # This is no failure, so the exit status is 0, and a service manager does not start it again.
        typer.echo(f"{reason}\nTo run the bot here again, pass --take-over or delete {mark}", err=True)
    except CannotPoll as reason:
        typer.echo(reason, err=True)
        raise typer.Exit(1) from None
