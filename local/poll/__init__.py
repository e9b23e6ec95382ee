"""`not-alone poll`: the deployed handlers on this machine, fed by long polling, with no AWS account."""

from pathlib import Path
from typing import Annotated

import typer

from local.bot_token import ask_for_token


class CannotPoll(Exception):
    """Its text tells the operator what to do."""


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
    from local.poll.loop import serve

    default = Path(typer.get_app_dir("not-alone")) / f"{token.partition(':')[0]}.sqlite3"
    try:
        serve(token, file or default, take_over)
    except CannotPoll as reason:
        typer.echo(reason, err=True)
        raise typer.Exit(1) from None
