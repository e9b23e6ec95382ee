"""A group of simulated friends, who play a game from /new to its ending."""

import asyncio
from dataclasses import dataclass, field, replace

import game
from dev.simulation.cloud import Cloud, Save
from dev.simulation.virtual_time import now
from handlers.screens import taps
from handlers.storage.records import RECORDS
from handlers.table.model import Table
from handlers.table.people.record import Record, Score
from local.driver import Tapper, carried, latest, link_to
from local.standin import Button, Chat, Json, Message, User

GIVE_UP_AFTER = 24 * 3600
_BACKOFF = (0, 0, 1, 3, 8, 20, 60, 150, 400)
"""Extra seconds before a tap, by how many in a row have led to no move."""

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")


class Broken(AssertionError):
    """A guarantee did not hold. The arguments are the guarantee, and then any evidence."""


def require(holds: object, guarantee: str, *evidence: object) -> None:
    if not holds:
        raise Broken(guarantee, *evidence)


def gather(
    cloud: Cloud,
    names: tuple[str, ...],
    language: str = "en",
    *,
    forum: bool = False,
    supergroup: bool = True,
) -> tuple[Chat, list[User]]:
    """A new chat with the bot and these people in it. The first of them is its admin."""
    users = [cloud.people.user(name, language) for name in names]
    return cloud.people.group(members=users, admins=users[:1], forum=forum, supergroup=supergroup), users


@dataclass
class Group:
    """The people at one table. Several groups may share a chat, and some of their people."""

    cloud: Cloud
    first_chat: Chat
    users: list[User]
    computers: int = 0
    settings: dict[str, str] = field(default_factory=dict)
    think: tuple[float, float] = (2, 10)
    sloppiness: float = 0
    """The chance of a double tap, and of a tap on an old button. A fifth as often, a person wanders off."""
    topic: int | None = None
    game: str = ""
    talk: float = 0.1
    """The chance that someone who could make a claim does so."""
    longest_backoff: float = _BACKOFF[-1]
    """Someone who backs off for minutes can miss a question that was on their screen all along."""
    match: bool = False
    """The host makes the lobby the first of a match."""
    resting: bool = False
    """While set, nobody taps."""
    absent: set[int] = field(default_factory=set)
    """The users who do not tap for now."""
    sent_taps: list[Json] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._tapper = Tapper(self.cloud.people, self.first_chat, self.cloud.rng, recall=self._first_options)

    @property
    def chat(self) -> Chat:
        """Their chat, or the supergroup that it has become."""
        return self.cloud.api.world.chats[self.first_chat.migrated_to or self.first_chat.id]

    @property
    def tapper(self) -> Tapper:
        self._tapper.chat, self._tapper.game = self.chat, self.game
        return self._tapper

    @property
    def saves(self) -> list[Save]:
        """Every saved version of the group's game, oldest first."""
        return self.cloud.saves[self.game]

    @property
    def table(self) -> Table:
        return self.saves[-1].table

    def say(self, user: User, text: str, reply_to: Message | None = None) -> None:
        topic = self.topic if self.chat.forum else None
        self.cloud.send(self.cloud.people.say(user, self.chat, text, thread_id=topic, reply_to=reply_to))

    def send(self, update: Json) -> None:
        if "callback_query" in update:
            self.sent_taps.append(update)
        self.cloud.send(update)

    def nudge(self) -> None:
        """The host taps My hand on the game's newest message, or sends /board if there is none."""
        host = self.users[0]
        if seen := self.tapper.sees(host):
            self.send(self.cloud.people.tap(host, seen[-1], taps.encode(taps.Hand(self.game))))
        else:
            self.say(host, "/board")

    async def skip_lessons(self) -> None:
        """Give everyone an earlier game on their record, so that nobody is taught."""
        record = Record(scores=(Score(0, creature=False, computers=True, games=1),))
        for user in self.users:
            await RECORDS.write(replace(self.cloud.services, store=self.cloud.store), user.id, record, 0)

    async def play(self) -> None:
        """Open a lobby, unless the group has one already, and play until the game is over."""
        try:
            async with asyncio.timeout(GIVE_UP_AFTER):
                await self.begin()
                async with asyncio.TaskGroup() as self._playing:
                    for user in self.users:
                        self._playing.create_task(self._take_part(user))
        except TimeoutError:
            raise Broken("the game did not end") from None

    def welcome(self, user: User) -> None:
        """A latecomer joins in, and plays as soon as they have a seat."""
        self.users.append(user)
        self._playing.create_task(self._take_part(user))

    async def begin(self) -> None:
        people, host = self.cloud.people, self.users[0]
        while not self.game:
            await self._ask_for_lobby(host)
        while self.table.stage == "lobby":
            if lobby := latest(self.tapper.sees(host), taps.Lobby):
                for user, tap in self._next_in_lobby():
                    self.cloud.send(people.tap(user, lobby, taps.encode(tap)))
            await asyncio.sleep(5)

    async def _ask_for_lobby(self, host: User) -> None:
        """Send /new, and accept the offer of another table if the chat has one already."""
        earlier = set(self.cloud.saves)
        self.say(host, "/new")
        for second in range(120):
            await asyncio.sleep(1)
            seen = self.cloud.people.sees(host, self.chat)
            lobby = latest(seen, taps.Lobby)
            if lobby and (game_id := carried(lobby, taps.Lobby)[0][1].game) not in earlier:
                self.game = game_id
                return
            if second == 5 and (offer := latest(seen, taps.Another)):
                self.cloud.send(self.cloud.people.tap(host, offer, carried(offer, taps.Another)[0][0]))

    def _next_in_lobby(self) -> list[tuple[User, taps.Tap]]:
        table = self.table
        host = next(user for user in self.users if user.id == table.host)
        wanted: list[tuple[User, taps.Tap]] = [
            (user, taps.Lobby(table.id, "join")) for user in self.users if table.seat_of(user.id) is None
        ]
        wanted += [
            (host, taps.Set(table.id, name, value))
            for name, value in self.settings.items()
            if str(getattr(table.settings, name)) != value
        ]
        wanted += [(host, taps.StartMatch(table.id))] if self.match and not table.match else []
        short = len(table.players) < len(self.users) + self.computers
        return wanted or [(host, taps.Lobby(table.id, "add" if short else "begin"))]

    async def _take_part(self, user: User) -> None:
        rng, seen = self.cloud.rng, list[tuple[Message, Button]]()
        idle_since, fruitless = now(), 0
        while self.table.live:
            if self.resting or user.id in self.absent or self.table.seat_of(user.id) is None:
                idle_since = now()
                await asyncio.sleep(5)
                continue
            progress, backoff = self._progress_of(user), min(_BACKOFF[fruitless], self.longest_backoff)
            if self.tapper.is_asked(user):
                away = rng.uniform(60, 700) if rng.random() < self.sloppiness / 5 else 0
                # Someone whose taps get nowhere tries less and less often.
                await asyncio.sleep(rng.uniform(*self.think) + away + backoff)
                if not self.resting and user.id not in self.absent:
                    await self._move(user, seen)
                    if fruitless > 3:
                        # A hand can be left behind, and the bot then says to tap My hand.
                        await self._look_at_hand(user, by_link=False)
            elif now() > idle_since + backoff + (25 if self._is_awaited(user) else 200):
                await self._look_at_hand(user, by_link=fruitless > 2)
            else:
                await asyncio.sleep(0.5 if now() < idle_since + 30 else 5)
                continue
            await asyncio.sleep(0.5)
            idle_since, fruitless = (
                now(),
                min(fruitless + 1, len(_BACKOFF) - 1) if self._progress_of(user) == progress else 0,
            )

    def _progress_of(self, user: User) -> object:
        """What their taps have achieved: moves and talk. A change of mind cancels the move that it undoes."""
        table, seat = self.table, self.table.seat_of(user.id)
        actions = (*table.log, *(draft.action for each in table.seats for draft in each.drafts))
        moves = sum(-1 if action.undoes else 1 for action in actions if action.seat == seat)
        claims = [claim for claim in table.claims if claim.seat == seat]
        return moves, claims, seat is not None and table.seats[seat].panel.claiming_in

    def _first_options(self, user: User) -> list[str]:
        """The board's picture shows each Hunted which places they hold, and people remember their cards."""
        seat = self.table.seat_of(user.id)
        prompt = game.prompt(self.table.begun(), seat) if seat is not None and self.table.live else None
        is_first = prompt and prompt.kind in (game.Ask.EXPLORE, game.Ask.PREPARE)
        return [one.code for one in prompt.options] if prompt and is_first else []

    def _is_awaited(self, user: User) -> bool:
        """Nobody is named during a beat, and nobody misses a question in the moment that it is asked."""
        table, seat = self.table, self.table.seat_of(user.id)
        in_beat = any(turn.beat and turn.seat == seat for turn in table.turns)
        return seat in game.waiting_for(table.begun()) and not in_beat and now() > self.saves[-1].at + 1

    async def _look_at_hand(self, user: User, *, by_link: bool) -> None:
        """Someone who has waited for long taps My hand, and in the end tries the private chat."""
        people, board = self.cloud.people, self.tapper.board(user)
        if board is None:
            self.say(user, "/board")
            return
        self.send(update := people.tap(user, board, carried(board, taps.Hand)[0][0]))
        await asyncio.sleep(2)
        answer = people.answer_to(update)
        if url := (answer and answer.url) or (by_link and link_to(board, taps.MovePanel)):
            self.send(people.open_link(user, url))

    async def _move(self, user: User, seen: list[tuple[Message, Button]]) -> None:
        people, rng = self.cloud.people, self.cloud.rng
        if panel := self.tapper.panel(user):
            seen += [(panel, button) for button, _ in self.tapper.options(user)]
        elif self.tapper.board(user) is None:
            self.say(user, "/board")
        if seen and rng.random() < self.sloppiness:
            self.send(people.tap(user, *rng.choice(seen[-30:])))
        claim = self.tapper.claim(user) if rng.random() < self.talk else None
        if (update := claim or self.tapper.next_update(user)) is None:
            return
        self.send(update)
        if panel and "callback_query" in update and rng.random() < self.sloppiness:
            await asyncio.sleep(rng.uniform(0, 0.4))
            self.send(people.tap(user, panel, update["callback_query"]["data"]))
