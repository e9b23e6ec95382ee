"""The `not-alone` command. Each subcommand imports its heavy libraries only when it runs."""

import sys


def main() -> None:
    try:
        import typer
    except ModuleNotFoundError:
        sys.exit('The command line needs the "local" extra: install "not-alone[local]".')

    from local.arena.command import arena
    from local.bench.command import bench
    from local.doctor import doctor
    from local.playground.play import play
    from local.poll import poll

    app = typer.Typer(
        help="Not Alone, the bluffing card game, as a Telegram bot.",
        no_args_is_help=True,
        add_completion=False,
        # A traceback's local variables could hold the bot's token.
        pretty_exceptions_enable=False,
    )
    for command in (play, poll, doctor, arena, bench):
        app.command()(command)
    app(prog_name="not-alone")


if __name__ == "__main__":
    main()
