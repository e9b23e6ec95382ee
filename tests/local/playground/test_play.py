"""`not-alone play` as a newcomer meets it: the real command and handlers, and clicks in Chromium."""

import contextlib
import signal
import subprocess
import sys
import time
from urllib.parse import urljoin

import pytest
from playwright.sync_api import TimeoutError as ClickTimeout
from playwright.sync_api import expect

from dev.browser import open_page
from tests.browsers import required_chromium

PATIENCE = 60
"""Seconds after which a game counts as stuck."""

MOVE = '[data-callback^="a:"]:not([data-callback*="pick_up"])'
SURE = '[data-callback*=":yes."]'
HUNT = '[data-ephemeral="true"] [data-callback^="y:"][data-callback$=":confirm"]'
LAIR = '[data-callback^="l:"][data-callback$=":1"]'
PASS = '[data-callback^="ps:"]'
MY_HAND = '[data-callback^="h:"]'
REMATCH = '[data-callback^="n:"]'
CALLBACKS = "all => all.map(button => button.dataset.callback)"
SKIP = {"act": "skip", "seconds": 1}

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


def tap(page, selector, timeout=None):
    page.locator(selector).last.click(timeout=timeout)
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def next_taps(page, answered):
    """The first option of a new question, or what the board asks of this player. `answered` is their own."""
    if sure := page.locator(SURE).evaluate_all(CALLBACKS):
        return sure[:1]
    for selector in (MOVE, HUNT, PASS):
        for data in page.locator(selector).evaluate_all(CALLBACKS):
            if question(data) not in answered:
                # Each tap on a place puts down one more token, and Hunt! is refused until all are down.
                return [*page.locator(LAIR).evaluate_all(CALLBACKS), data] if selector == HUNT else [data]
    return []


def question(data):
    return data.rpartition(":")[0] if data.startswith("a:") else data


def play_until(goal, *pages, hide=True):
    """Each player takes the first option of each new question, and confirms it if asked.

    It gives the number of moves. Without `hide` nobody lays a place, so the game cannot get past the next
    Exploration. While nobody has anything to do, the playground's clock is moved on.
    """
    answered, deadline = {page: set() for page in pages}, time.monotonic() + PATIENCE
    for page in pages:
        page.add_locator_handler(page.get_by_test_id("close-alert"), lambda button: button.click())
    while not goal.count():
        assert time.monotonic() < deadline, pages[0].get_by_test_id("messages").inner_text()
        is_idle = True
        for page in pages:
            for data in next_taps(page, answered[page]):
                if hide or ":lay." not in data:
                    is_idle = False
                    # A panel may be redrawn at any moment, so a button that has gone is no error.
                    with contextlib.suppress(ClickTimeout):
                        tap(page, f'[data-callback="{data}"]', timeout=1000)
                        if data.startswith(("a:", "ps:")):
                            answered[page].add(question(data))
        if is_idle:
            assert pages[0].request.post(urljoin(pages[0].url, "api/act"), data=SKIP).ok
        time.sleep(0.05)
    expect(pages[0].get_by_test_id("messages")).not_to_contain_text("⌛")
    return sum(map(len, answered.values()))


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

        # A caption with news has no round number, so the new board is known by its buttons.
        second_board = '[data-callback^="l:"][data-callback$=":2:1"]'
        play_until(ben.locator(second_board), ada, ben, hide=False)
        expect(ada.locator(second_board)).to_be_visible()
        expect(ada.locator('[data-ephemeral="false"]', has_text="Still to go")).to_contain_text("Round 1")
