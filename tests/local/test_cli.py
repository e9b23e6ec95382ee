import sys
from importlib.metadata import version

import pytest

from local import cli


def test_the_version_is_the_packages(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["not-alone", "--version"])
    with pytest.raises(SystemExit) as exit:
        cli.main()
    assert (exit.value.code, capsys.readouterr().out) == (0, f"not-alone {version('not-alone')}\n")
