"""`not-alone poll`."""

from pathlib import Path
from typing import Annotated

import typer

from local.bot_token import ask_for_token
from local.poll import CannotPoll
from local.poll.paths import default_file


def poll(
    file: Annotated[
        Path | None,
        typer.Option(help="Where games are saved.", show_default="one file per bot, in your settings folder"),
    ] = None,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Remove the bot's webhook, which stops a deployed bot.")
    ] = False,
) -> None:
    """Run the bot from this machine, against real Telegram. Reads BOT_TOKEN, or asks for it."""
    token = ask_for_token()
    from local.poll.server import serve

    try:
        serve(token, (file or default_file(token)).expanduser(), take_over)
    except CannotPoll as reason:
        typer.echo(reason, err=True)
        raise typer.Exit(1) from None
