"""Shows the boards of a simulated game in the playground's page, and measures them. It needs Chromium."""

import asyncio
import contextlib
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from playwright.sync_api import Browser, Page

from dev.browser import PHONE, open_page
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Group, gather, require
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from dev.simulation.virtual_time import now
from handlers.screens import taps
from local.driver import carried
from local.playground import inputs
from local.playground.server import page_server
from local.playground.session import SHOWN_MESSAGES, Session
from local.standin import BotApi, Json, Message, Quirks

SMALL_PHONE = (390, 700)
NARROW_PHONE = (360, 700)
_GAP = 6
"""Pixels between two messages."""

_MEASURE = """messages => messages.map(message => ({
    height: message.getBoundingClientRect().height,
    above_picture: (message.querySelector(".photo") ?? message).getBoundingClientRect().top
        - message.getBoundingClientRect().top,
    room: document.getElementById("scroller").clientHeight,
    cut_labels: [...message.querySelectorAll(".row button")]
        .filter(button => button.scrollWidth > button.clientWidth).map(button => button.title),
}))"""


@dataclass(frozen=True)
class Measured:
    height: float
    above_picture: float
    room: float
    """The height of the chat, between the page's bars."""
    cut_labels: list[str]
    """Those that do not fit the width of `NARROW_PHONE`."""


def positions(
    seats: int, language: str, seed: int, *, solo: bool = False, experienced: bool = False
) -> list[Message]:
    """Every form that the live board takes in a game of this many seats, and then the ending.

    The people make many claims, which lengthen the caption. Odd seeds play Rulebook at strict pace.
    A solo game is one person's, in their private chat, and the computer has the other seats.
    """

    async def play() -> list[Message]:
        cloud = Cloud(random.Random(seed), MemoryStore(), Quirks(rate_limit=True))
        chat, users = gather(cloud, NAMES[: 1 if solo else seats], language)
        settings = {"edition": "rulebook", "pace": "strict"} if seed % 2 else {}
        chat = cloud.people.private_chat(users[0]) if solo else chat
        group = Group(cloud, chat, users, seats - len(users), settings, talk=0.5)
        if experienced:
            await group.skip_lessons()
        playing, seen = asyncio.create_task(group.play()), list[Message]()
        ended_at = None
        while not (seen and carried(seen[-1], taps.Rematch)):
            if playing.done():
                playing.result()
                ended_at = ended_at or now()
                require(now() < ended_at + 300, "the ending was never shown")
            await asyncio.sleep(0.2)
            for message in group.tapper.sees(group.users[0])[-10:]:
                is_board = any(carried(message, kind) for kind in (taps.Story, taps.Rematch))
                if is_board and not message.ephemeral and message not in seen:
                    seen.append(message)
        return seen

    return simulate(play(), real_pictures=True)


def decisions(seats: int, language: str, seed: int, *, experienced: bool) -> list[tuple[Message, Message]]:
    """The board and the hand at each move that is made in a hand. People use the board where they can."""
    made = []

    class Watched(Group):
        def send(self, update: Json) -> None:
            query = update.get("callback_query")
            if query and isinstance(taps.decode(query["data"]), taps.Answer):
                user = next(user for user in self.users if user.id == query["from"]["id"])
                board, hand = self.tapper.board(user), self.tapper.panel(user)
                if board and hand:
                    made.append((board, hand))
            super().send(update)

    async def play() -> None:
        cloud = Cloud(random.Random(seed), MemoryStore(), Quirks(rate_limit=True))
        group = Watched(cloud, *gather(cloud, NAMES[:seats], language))
        if experienced:
            await group.skip_lessons()
        await group.play()

    simulate(play(), real_pictures=True)
    return made


def spans(
    browser: Browser, pairs: list[tuple[Message, Message]], language: inputs.Language
) -> list[Measured]:
    """From the top of each board's picture to the last button of the hand under it."""
    measured = measure(browser, [message for pair in pairs for message in pair], language, PHONE)
    return [
        replace(
            hand,
            height=board.height - board.above_picture + _GAP + hand.height,
            cut_labels=board.cut_labels + hand.cut_labels,
        )
        for board, hand in zip(measured[::2], measured[1::2], strict=True)
    ]


@contextlib.contextmanager
def showing(
    browser: Browser,
    messages: list[Message],
    language: inputs.Language,
    size: tuple[int, int] = SMALL_PHONE,
    *,
    solo: bool = False,
) -> Iterator[Page]:
    """A page whose group, or with `solo` whose private chat, holds just these messages."""
    session = Session(BotApi("1:stills", clock=lambda: messages[-1].changed_at))
    session.perform(inputs.Open(language))
    chat = session.people.private_chat(session.players[0]) if solo else session.group
    # Key 0 stands for no message, so every other would quote one that had it.
    chat.messages = {
        key: replace(message, key=key, only_for=message.only_for and session.players[0], device=None)
        for key, message in enumerate(messages, 1)
    }
    session.offers_quick_start = False
    with page_server(session) as server, open_page(browser, server.url, size=size) as page:
        page.get_by_test_id("chat-private" if solo else "chat-group").click()
        page.get_by_test_id("message").nth(len(messages) - 1).wait_for()
        yield page


def measure(
    browser: Browser,
    messages: list[Message],
    language: inputs.Language,
    size: tuple[int, int] = SMALL_PHONE,
    *,
    solo: bool = False,
) -> list[Measured]:
    measured = []
    for start in range(0, len(messages), SHOWN_MESSAGES):
        with showing(browser, messages[start : start + SHOWN_MESSAGES], language, size, solo=solo) as page:
            shown = page.get_by_test_id("message")
            sizes = shown.evaluate_all(_MEASURE)
            page.set_viewport_size({"width": NARROW_PHONE[0], "height": size[1]})
            for one, narrow in zip(sizes, shown.evaluate_all(_MEASURE), strict=True):
                measured.append(Measured(**one | {"cut_labels": narrow["cut_labels"]}))
    return measured
