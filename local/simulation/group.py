"""A group of simulated friends, from /new to the last message."""

import asyncio
from dataclasses import dataclass, field

from handlers.screens import taps
from handlers.table.model import Table
from local.driver import Tapper, carried, latest
from local.simulation.cloud import Cloud, Save
from local.simulation.virtual_time import now
from local.standin import Button, Json, Message, User

GIVE_UP_AFTER = 12 * 3600


class Broken(AssertionError):
    """A guarantee did not hold."""


def require(holds: object, guarantee: str) -> None:
    if not holds:
        raise Broken(guarantee)


@dataclass
class Group:
    cloud: Cloud
    people: int
    computers: int = 0
    settings: dict[str, str] = field(default_factory=dict)
    think: tuple[float, float] = (2, 10)
    sloppiness: float = 0
    """The chance of a double tap, and of a tap on an old button. A fifth as often, a person wanders off."""
    photos: bool = False
    names: tuple[str, ...] = ("Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")
    language: str = "en"
    resting: bool = False
    """While set, nobody taps."""
    taps: list[Json] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.users = [self.cloud.people.user(name, self.language) for name in self.names[: self.people]]
        self.chat = self.cloud.people.group(members=self.users)
        self.chat.can_send_photos = self.photos
        self.tapper = Tapper(self.cloud.people, self.chat, self.cloud.rng)

    @property
    def table(self) -> Table:
        return next(save.table for save in reversed(self.cloud.saves) if save.table.room.chat == self.chat.id)

    @property
    def saves(self) -> list[Save]:
        """Every saved version of the group's game, oldest first."""
        game_id = self.table.id
        return [save for save in self.cloud.saves if save.table.id == game_id]

    async def play(self) -> None:
        try:
            async with asyncio.timeout(GIVE_UP_AFTER):
                await self._begin()
                await asyncio.gather(*map(self._take_part, self.users))
        except TimeoutError:
            raise Broken("the game did not end") from None

    async def _begin(self) -> None:
        host = self.users[0]
        self.cloud.send(self.cloud.people.say(host, self.chat, "/new"))
        while (lobby := latest(self.cloud.people.sees(host, self.chat), taps.Lobby)) is None:
            await asyncio.sleep(1)
        game_id = carried(lobby, taps.Lobby)[0][1].game
        while self.table.stage == "lobby":
            table = self.table
            wanted: list[tuple[User, taps.Tap]] = [
                (user, taps.Lobby(game_id, "join")) for user in self.users if table.seat_of(user.id) is None
            ]
            wanted += [
                (host, taps.Set(game_id, name, value))
                for name, value in self.settings.items()
                if str(getattr(table.settings, name)) != value
            ]
            short = len(table.players) < self.people + self.computers
            for user, tap in wanted or [(host, taps.Lobby(game_id, "add" if short else "begin"))]:
                self.cloud.send(self.cloud.people.tap(user, lobby, taps.encode(tap)))
            await asyncio.sleep(5)

    async def _take_part(self, user: User) -> None:
        rng, seen = self.cloud.rng, list[tuple[Message, Button]]()
        waiting_since = now()
        while not self.tapper.is_over(user):
            panel = self.tapper.panel(user)
            if not self.resting and (panel is None or self.tapper.options(user)):
                away = rng.uniform(60, 700) if rng.random() < self.sloppiness / 5 else 0
                await asyncio.sleep(rng.uniform(*self.think) + away)
                if not self.resting:
                    await self._move(user, seen)
                waiting_since = now()
            elif not self.resting and now() > waiting_since + 200 and (board := self.tapper.board(user)):
                # Someone who has waited for long looks at their hand again.
                self._send(update := self.cloud.people.tap(user, board, carried(board, taps.Hand)[0][0]))
                await asyncio.sleep(2)
                if (answer := self.cloud.people.answer_to(update)) and answer.url:
                    self._send(self.cloud.people.open_link(user, answer.url))
                waiting_since = now()
            await asyncio.sleep(0.5 if now() < waiting_since + 30 else 5)

    async def _move(self, user: User, seen: list[tuple[Message, Button]]) -> None:
        people, rng = self.cloud.people, self.cloud.rng
        if panel := self.tapper.panel(user):
            seen += [(panel, button) for button, _ in self.tapper.options(user)]
        if seen and rng.random() < self.sloppiness:
            self._send(people.tap(user, *rng.choice(seen[-30:])))
        if (update := self.tapper.next_update(user)) is None:
            return
        self._send(update)
        if panel and "callback_query" in update and rng.random() < self.sloppiness:
            await asyncio.sleep(rng.uniform(0, 0.4))
            self._send(people.tap(user, panel, update["callback_query"]["data"]))

    def _send(self, update: Json) -> None:
        if "callback_query" in update:
            self.taps.append(update)
        self.cloud.send(update)
