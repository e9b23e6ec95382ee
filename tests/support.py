"""Constants and helpers that the tests of several packages share."""

import os
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

ROOT = Path(__file__).parents[1]
TOKEN = "4242:Never-Log_This-Part"
URL = "https://stack.example/"


def unavailable(reason):
    """A laptop may lack a tool. CI may not, or a check would stop running without anyone noticing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run_command(command, *arguments, **options):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)
