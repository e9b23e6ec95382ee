"""Where `poll` keeps its files unless it is told otherwise."""

from pathlib import Path

import typer


def default_folder() -> Path:
    return Path(typer.get_app_dir("not-alone"))


def default_file(token: str) -> Path:
    return default_folder() / f"{token.partition(':')[0]}.sqlite3"
