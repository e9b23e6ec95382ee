"""`not-alone play` as a newcomer meets it: the real command and handlers, and clicks in Chromium."""

import contextlib
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import TimeoutError as ClickTimeout
from playwright.sync_api import expect

from dev.browser import open_page
from tests.browsers import required_chromium

PATIENCE = 90
"""Seconds after which a game counts as stuck."""

MOVE = '[data-callback^="a:"]:not([data-callback*="pick_up"])'
SURE = '[data-callback*=":yes."]'
MY_HAND = '[data-callback^="h:"]'
REMATCH = '[data-callback^="n:"]'
CALLBACKS = "all => all.map(button => button.dataset.callback)"

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with required_chromium() as browser:
        yield browser


@pytest.fixture
def url(browser, tmp_path):
    """A playground that must stop cleanly on Ctrl-C, without having logged a warning."""
    with (
        (tmp_path / "errors").open("w+") as errors,
        subprocess.Popen(
            [sys.executable, "-m", "local.cli", "play", "--port", "0", "--no-browser"],
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            # A test run in the background inherits an order to ignore Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            address, _advice = process.stdout.readline(), process.stdout.readline()
            assert address, (tmp_path / "errors").read_text()
            yield address.split()[-1]
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[0], process.returncode) == ("", 0)
            assert (tmp_path / "errors").read_text() == ""
        finally:
            process.kill()


def tap(page, selector):
    page.locator(selector).last.click()
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def play_until(goal, *pages, hide=True):
    """Each player takes the first option of each new question, and confirms it if asked.

    It gives the number of moves. Without `hide` nobody lays a place, so the game cannot get past the next
    Exploration.
    """
    answered, deadline = set(), time.monotonic() + PATIENCE
    while not goal.count():
        assert time.monotonic() < deadline, pages[0].get_by_test_id("messages").inner_text()
        for page in pages:
            options = page.locator(MOVE).evaluate_all(CALLBACKS)
            fresh = [data for data in options if data.rpartition(":")[0] not in answered]
            fresh = page.locator(SURE).evaluate_all(CALLBACKS) or fresh
            if fresh and (hide or not any(":lay." in data for data in fresh)):
                # A panel may be redrawn at any moment, so a button that has gone is no error.
                with contextlib.suppress(ClickTimeout):
                    page.locator(f'[data-callback="{fresh[0]}"]').last.click(timeout=2000)
                    answered.add(fresh[0].rpartition(":")[0])
        time.sleep(0.05)
    return len(answered)


def test_a_whole_game_against_the_computer_in_chinese(browser, url):
    with open_page(browser, url, locale="zh-TW") as page:
        page.get_by_test_id("chat-private").click()
        page.get_by_test_id("start").click()
        tap(page, '[data-callback="g:lobby"]')
        tap(page, '[data-callback$=":begin"]')
        assert play_until(page.locator(REMATCH), page) >= 3
        ending = page.get_by_test_id("message").filter(has=page.locator(REMATCH))
        expect(ending).to_contain_text("獲勝")


def test_a_first_visit_is_one_tap_from_a_game(browser, url):
    with open_page(browser, url) as page:
        page.get_by_test_id("quick-start").click()
        expect(page.locator(MOVE).first).to_be_visible()
        expect(page.get_by_test_id("quick-start")).to_be_hidden()


def test_two_friends_play_a_round_in_the_group_and_see_only_their_own_panels(browser, url):
    with open_page(browser, url) as ada, open_page(browser, url) as ben:
        ben.get_by_test_id("player").nth(1).click()
        ada.get_by_test_id("command").filter(has_text="/new").click()
        tap(ben, '[data-callback$=":join"]')
        tap(ada, '[data-callback$=":volunteer"]')
        tap(ada, '[data-callback$=":begin"]')
        tap(ada, MY_HAND)
        tap(ben, '[data-callback^="l:"][data-callback$=":3"]')

        adas, bens = (page.locator('[data-ephemeral="true"]') for page in (ada, ben))
        expect(bens).to_contain_text("River")
        expect(adas).to_contain_text("Creature")
        assert (adas.count(), bens.count()) == (1, 1)
        assert "Ben" not in adas.inner_text()

        play_until(ben.locator('[data-ephemeral="false"]', has_text="Round 2"), ada, ben, hide=False)
        expect(ada.locator('[data-ephemeral="false"]', has_text="Round 2")).to_be_visible()
