"""How the operator's commands get the bot's token."""

import os

import typer


def ask_for_token() -> str:
    """Read `BOT_TOKEN`, or else ask. An option would show it in `ps` and in the shell's history."""
    from handlers.config import ConfigError, clean_token

    try:
        return clean_token(os.environ.get("BOT_TOKEN") or typer.prompt("Bot token", hide_input=True))
    except ConfigError as malformed:
        typer.echo(f"{malformed} Copy it again from @BotFather.", err=True)
        raise typer.Exit(1) from None
