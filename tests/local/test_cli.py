import subprocess
import sys
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement

from local import cli
from tests.support import ROOT


def test_the_version_is_the_packages(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["not-alone", "--version"])
    with pytest.raises(SystemExit) as exit:
        cli.main()
    assert (exit.value.code, capsys.readouterr().out) == (0, f"not-alone {version('not-alone')}\n")


@pytest.mark.parametrize(("system", "machine"), [("darwin", "x86_64"), ("win32", "AMD64")])
def test_make_play_installs_no_moto_off_linux(system, machine):
    """moto needs cryptography, whose releases from 49 on have no wheel for an Intel Mac."""
    pins = map(Requirement, (ROOT / "requirements/local.txt").read_text().splitlines())
    there = {"sys_platform": system, "platform_machine": machine}
    installed = {pin.name for pin in pins if not pin.marker or pin.marker.evaluate(there)}
    assert "flask" in installed
    assert not installed & {"moto", "cryptography"}


@pytest.mark.slow
def test_without_the_local_extra_poll_loads_and_play_names_what_it_needs():
    launch = """
import sys
sys.modules.update(dict.fromkeys(["moto", "flask", "waitress", "werkzeug"]))
import local.cli, local.poll.server, local.doctor.live, local.operator.backup
local.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", launch, "play"], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "not-alone[local]" in done.stderr
