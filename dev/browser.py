"""Headless Chromium, for tests and for taking pictures of the page."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, Page, sync_playwright

PHONE = (390, 844)

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    program = find_chromium()
    if program is None:
        raise FileNotFoundError(f"None of these is on the PATH: {', '.join(_PROGRAMS)}.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=_FLAGS) as browser,
    ):
        yield browser


def open_page(
    browser: Browser,
    url: str,
    *,
    size: tuple[int, int] = PHONE,
    locale: str = "en-GB",
    scale: float = 1,
) -> Page:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        locale=locale,
        device_scale_factor=scale,
        reduced_motion="reduce",
    )
    page.goto(url)
    page.get_by_test_id("player").first.wait_for()
    return page
