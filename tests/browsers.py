"""Chromium for a test: optional on a laptop, required in CI."""

import os

import pytest

from dev.browser import chromium, find_chromium


def required_chromium():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Neither Chromium nor Chrome is on the PATH.")
    return chromium()
