"""The `not-alone` command. Each subcommand imports its heavy libraries only when it runs."""

import sys
from importlib.metadata import version
from typing import Annotated

_NEEDS = {
    "typer": 'The command line needs an extra: install "not-alone[poll]" or "not-alone[local]".',
    **dict.fromkeys(
        ("flask", "waitress"), 'This command needs the "local" extra: install "not-alone[local]".'
    ),
    "moto": 'The bench needs Linux and the "local" extra: run `make bench` in a clone.',
}


def main() -> None:
    try:
        _run()
    except ModuleNotFoundError as missing:
        if (library := (missing.name or "").partition(".")[0]) not in _NEEDS:
            raise
        sys.exit(_NEEDS[library])


def _run() -> None:
    import typer

    from local.arena.command import arena
    from local.bench.command import bench
    from local.doctor.command import doctor
    from local.operator.commands import export, games, import_, usage
    from local.playground.play import play
    from local.poll.command import poll

    app = typer.Typer(
        help="Not Alone, the bluffing card game, as a Telegram bot.",
        no_args_is_help=True,
        add_completion=False,
        # A traceback's local variables could hold the bot's token.
        pretty_exceptions_enable=False,
    )

    def show_version(asked: bool) -> None:
        if asked:
            typer.echo(f"not-alone {version('not-alone')}")
            raise typer.Exit

    @app.callback()
    def options(
        _: Annotated[
            bool, typer.Option("--version", callback=show_version, help="Print the version.")
        ] = False,
    ) -> None:
        """Declares the options that come before a subcommand."""

    for command in (play, poll, doctor, games, usage, export, import_, arena, bench):
        app.command(command.__name__.rstrip("_"))(command)
    app(prog_name="not-alone")


if __name__ == "__main__":
    main()
