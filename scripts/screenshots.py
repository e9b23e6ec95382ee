"""Makes the README's pictures: a seeded game is played through the handlers, and shown in the playground."""

import asyncio
import io
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

import game
from handlers.screens import taps
from local.driver import carried
from local.playground.browser import chromium, open_page
from local.playground.server import page_server
from local.playground.session import Session
from local.simulation import virtual_time
from local.simulation.cloud import Cloud
from local.simulation.group import Group, gather
from local.simulation.memory import MemoryStore
from local.simulation.runner import simulate
from local.standin import Quirks

IMAGES = Path(__file__).parents[1] / "docs/images"
SEED = 3
TABLES = {
    "en": ("Game night", ("Ada", "Ben", "Cleo", "Dev")),
    "zh-hant": ("桌遊之夜", ("小安", "阿班", "雨晴", "大維")),
}
GAP = 24

Moment = Callable[[game.View], bool]


def exploring(view: game.View) -> bool:
    return view.round == 4


def reckoning(view: game.View) -> bool:
    return view.round >= 4 and view.phase is game.Phase.RECKONING and not view.window


def over(view: game.View) -> bool:
    return view.winner is not None


async def play_until(moment: Moment, language: str) -> Group:
    title, names = TABLES[language]
    cloud = Cloud(random.Random(SEED), MemoryStore(), Quirks(rate_limit=True))
    group = Group(cloud, *gather(cloud, names, language), talk=0.5)
    group.chat.title = title
    playing = asyncio.create_task(group.play())
    while not (group.game and group.table.state and moment(game.view(group.table.state, None))):
        await asyncio.sleep(0.2)
    playing.cancel()
    await asyncio.sleep(10)
    if moment is reckoning:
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


def phone(browser: Browser, group: Group, language: str) -> Image.Image:
    session = Session(group.cloud.api)
    session.group, session.players = group.chat, group.users
    session.offers_quick_start = False
    locale = "en-GB" if language == "en" else "zh-TW"
    with page_server(session, 0) as server, open_page(browser, server.url, locale=locale, scale=1.5) as page:
        page.get_by_test_id("player").nth(_reader(group)).click()
        page.wait_for_timeout(1500)
        return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    for language in TABLES:
        moments = (exploring, reckoning, over)
        stills = [simulate(play_until(moment, language), real_pictures=True) for moment in moments]
        with chromium() as browser:
            phones = [phone(browser, group, language) for group in stills]
        width, height = phones[0].size
        sheet = Image.new("RGB", (len(phones) * (width + GAP) - GAP, height), "white")
        for n, shot in enumerate(phones):
            sheet.paste(shot, (n * (width + GAP), 0))
        sheet.save(IMAGES / f"playing.{language[:2]}.webp", quality=88)


if __name__ == "__main__":
    main()
