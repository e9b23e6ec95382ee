"""Chromium and a phone's font for a test: optional on a laptop, required in CI."""

import os
import shutil
import subprocess

import pytest

from dev.browser import chromium, find_chromium


def required_chromium():
    if find_chromium() is None:
        _stop("Neither Chromium nor Chrome is on the PATH.")
    return chromium()


def require_roboto():
    """For a tight fit. Linux would fall back on DejaVu Sans, which is wider than a phone's font."""
    if not shutil.which("fc-list") or subprocess.run(["fc-list", "-q", "Roboto"], check=False).returncode:
        _stop("The Roboto font is not installed.")


def _stop(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
