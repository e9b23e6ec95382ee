"""Makes the README's pictures: a seeded game is played through the handlers, and shown in the playground."""

import asyncio
import io
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

import game
from dev.browser import chromium, open_page
from dev.simulation import virtual_time
from dev.simulation.cloud import Cloud
from dev.simulation.group import Group, gather, require
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from handlers.screens import taps
from handlers.table.model import Table
from local.driver import carried
from local.playground.server import page_server
from local.playground.session import Session
from local.standin import Quirks

IMAGES = Path(__file__).parents[2] / "docs/images"
SEED = 3
TABLES = {
    "en": ("Game night", ("Ada", "Ben", "Cleo", "Dev")),
    "zh-hant": ("桌遊之夜", ("小安", "阿班", "雨晴", "大維")),
}
GAP = 24

Moment = Callable[[Table], bool]


def claiming(table: Table) -> bool:
    """A round has begun, in which two of the Hunted will then claim a place."""
    return _settled(table) and table.begun().phase is game.Phase.EXPLORATION


def visiting(table: Table) -> bool:
    """A Hunted is asked a short question about their place."""
    prompts = (game.view(table.begun(), seat).prompt for seat in game.waiting_for(table.begun()))
    return _settled(table) and any(p and p.kind is game.Ask.VISIT and len(p.options) <= 4 for p in prompts)


def revealed(table: Table) -> bool:
    """The cards are up, and the Creature has found someone."""
    view = game.view(table.begun(), None)
    found = any(visit.place in view.tokens.creature for hunted in view.hunted for visit in hunted.visits)
    return _settled(table) and view.phase is game.Phase.RECKONING and found


def _settled(table: Table) -> bool:
    """Whether the game is well under way, with no remark about a missed deadline on screen."""
    round = table.begun().round
    return round >= 4 and not any(note.round >= round - 1 for seat in table.seats for note in seat.notes)


async def play_until(moment: Moment, language: str) -> Group:
    title, names = TABLES[language]
    cloud = Cloud(random.Random(SEED), MemoryStore(), Quirks(rate_limit=True))
    group = Group(cloud, *gather(cloud, names, language), talk=0.5)
    group.chat.title = title
    await group.skip_lessons()
    playing = asyncio.create_task(group.play())
    while not (group.game and group.table.state and moment(group.table)):
        require(not playing.done(), f"the game ended without the moment `{moment.__name__}`")
        await asyncio.sleep(0.2)
    playing.cancel()
    await asyncio.sleep(10)
    if moment is claiming:
        state = group.table.begun()
        for user in group.users:
            if (seat := group.table.seat_of(user.id)) in (1, 3) and (board := group.tapper.board(user)):
                claim = taps.Claim(group.game, state.exploration, int(state.seats[seat].hand[-1]))
                cloud.send(cloud.people.tap(user, board, taps.encode(claim)))
        await asyncio.sleep(10)
    if moment is visiting:
        user = group.users[_reader(group)]
        board = group.tapper.board(user)
        assert board is not None
        cloud.send(cloud.people.tap(user, board, carried(board, taps.Hand)[0][0]))
        await asyncio.sleep(5)
    stopped_at = virtual_time.now()
    cloud.api.world.clock = lambda: stopped_at
    return group


def _reader(group: Group) -> int:
    """Whose phone is shown: someone that the game waits for."""
    table = group.table
    seat = max(game.waiting_for(table.begun()), default=1)
    return [user.id for user in group.users].index(table.players[seat].user or 0)


def phone(browser: Browser, group: Group, language: str, shows_hand: bool) -> Image.Image:
    session = Session(group.cloud.api)
    session.group, session.players = group.chat, group.users
    session.offers_quick_start = False
    locale = "en-GB" if language == "en" else "zh-TW"
    with page_server(session, 0) as server, open_page(browser, server.url, locale=locale, scale=1.5) as page:
        page.get_by_test_id("player").nth(_reader(group)).click()
        page.wait_for_timeout(1500)
        if not shows_hand:
            board = page.get_by_test_id("message").filter(has=page.get_by_test_id("photo")).last
            board.evaluate("board => board.scrollIntoView({block: 'end'})")
        return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    for language in TABLES:
        moments = (claiming, visiting, revealed)
        stills = [simulate(play_until(moment, language), real_pictures=True) for moment in moments]
        with chromium() as browser:
            phones = [
                phone(browser, group, language, moment is visiting)
                for moment, group in zip(moments, stills, strict=True)
            ]
        width, height = phones[0].size
        sheet = Image.new("RGB", (len(phones) * (width + GAP) - GAP, height), "white")
        for n, shot in enumerate(phones):
            sheet.paste(shot, (n * (width + GAP), 0))
        sheet.save(IMAGES / f"playing.{language[:2]}.webp", quality=88)


if __name__ == "__main__":
    main()
