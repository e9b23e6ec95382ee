"""A game as it is stored: who sits where, the rules' state, and the clock."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

import game
import game.ai
from handlers.messages import Room
from handlers.table.clock import LONGEST_PAUSE, Clock, Pause
from handlers.table.events import Event
from handlers.table.match import Match
from handlers.table.refusal import Denial, Refused
from handlers.table.scene import Note, NoteKind
from handlers.table.seat import Person, Player, Seat, Turn
from handlers.table.settings import Page, Settings

HOUR = 3600
DAY = 24 * HOUR
DOUBLE_TAP = 3
KEPT_IDLE = LONGEST_PAUSE
KEPT_FINISHED = 30 * DAY
KEPT_UNUSED = 400 * DAY

Stage = Literal["lobby", "playing", "over", "ended", "expired"]
"""`over` has a winner; `ended` was stopped by a person; `expired` is a lobby that nobody began."""


class Lobby(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is settled before the game begins."""

    creature: int | Literal["random", "computer"] = "random"
    settings_page: Page | None = None
    """The page of the settings that is shown in place of the lobby, if any."""
    banned: tuple[Person, ...] = ()
    """Who was removed from the lobby."""
    rematch_of: str = ""
    calling: tuple[Person, ...] = ()
    """Who had asked, with /nextgame, to be told of this lobby."""


class Bookkeeping(msgspec.Struct, frozen=True):
    """What is saved with each change, so that it happens once and no crash loses what must follow it."""

    receipts: tuple[int, ...] = ()
    """The latest taps and commands that were applied, as `handlers.table.receipts` keeps them."""
    guard_at: float = 0
    """A wake-up is due at this time."""
    outbox: tuple[Event, ...] = ()


class Table(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    room: Room
    bot: str
    title: str = ""
    """The group's name when the table was opened."""
    mark: str = ""
    """A letter that tells this table from the others in its room. A table that was always alone has none."""
    settings: Settings
    host: int
    seats: tuple[Seat, ...] = ()
    """In the order of joining. From the beginning of the game, the Creature's is the first."""
    asking: tuple[Person, ...] = ()
    """Latecomers who wait for the host's consent."""
    lobby: Lobby = Lobby()
    stage: Stage = "lobby"
    seed: bytes = b""
    state: game.State | None = None
    log: tuple[game.Action, ...] = ()
    guided: bool = False
    """It is a solo game for learning, in which each move waits for its lesson."""
    pause: Pause | None = None
    touched_at: float = 0
    """When a person last acted."""
    ended_at: float = 0
    bookkeeping: Bookkeeping = Bookkeeping()
    match: Match | None = None

    @property
    def live(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def letter(self) -> str:
        """What a command calls this table. One that was always alone is the first."""
        return self.mark or "A"

    @property
    def patience(self) -> int:
        """Seconds for which an idle lobby or a paused game keeps /new from replacing it."""
        return DAY if self.settings.slow else HOUR

    @property
    def lobby_deadline(self) -> float:
        return self.touched_at + self.patience

    @property
    def paused_by_host(self) -> bool:
        """Only the host or an admin can end such a pause."""
        return self.pause is not None and self.pause.reason == "asked"

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple([seat.player for seat in self.seats])

    @property
    def people(self) -> list[tuple[int, Player]]:
        return [(player.user, player) for player in self.players if player.user is not None]

    @property
    def everyone(self) -> dict[int, Player]:
        """`people`, and also those whose seats were taken over, by user."""
        return {one.user: one for seat in self.seats for one in seat.holders if one.user is not None}

    @property
    def members(self) -> tuple[int, ...]:
        """The people whose /games lists this table."""
        return tuple(user for user, player in self.people if self.live and player.plays)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The decisions that the game is waiting for, with their clocks running."""
        if self.pause or self.stage != "playing":
            return ()
        return tuple(turn for seat in game.waiting_for(self.begun()) if (turn := self.seats[seat].turn))

    @property
    def open_turns(self) -> list[Turn]:
        """`turns`, and also those that are paused or whose answer could still be taken back."""
        return [seat.turn for seat in self.seats if seat.turn]

    @property
    def claims(self) -> tuple[game.ai.Claim, ...]:
        """What the present players have claimed. Their record does not include a predecessor's claims."""
        return tuple(claim for seat in self.seats for claim in seat.claims if claim.round >= seat.first_round)

    def begun(self) -> game.State:
        if self.state is None:
            raise Refused(Denial.NOT_BEGUN if self.live else Denial.OVER)
        return self.state

    def deadline(self, turn: Turn, credit: float = 0) -> int:
        return turn.clock.deadline(self.settings, credit)

    def seat_of(self, user: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.player.user == user), None)

    def has_player(self, user: int) -> bool:
        return any(player.user == user and player.plays for player in self.players)

    def with_seat(self, number: int, seat: Seat | None = None, **changes: object) -> Table:
        """The table with one seat replaced, or with some of its fields changed."""
        seat = seat or replace(self.seats[number], **changes)
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_player(self, seat: int, **changes: object) -> Table:
        return self.with_seat(seat, player=replace(self.seats[seat].player, **changes))

    def with_lobby(self, **changes: object) -> Table:
        return replace(self, lobby=replace(self.lobby, **changes))

    def with_bookkeeping(self, **changes: object) -> Table:
        return replace(self, bookkeeping=replace(self.bookkeeping, **changes))

    def with_note(self, seat: int, kind: NoteKind) -> Table:
        """A note that is made twice in a round is kept once, so that notes stay few."""
        note = Note(self.begun().round, seat, kind)
        return self.with_seat(seat, notes=(*(old for old in self.seats[seat].notes if old != note), note))

    def without_request(self, user: int) -> Table:
        """The same table, unless this person is asking for a seat."""
        others = tuple(person for person in self.asking if person.user != user)
        return self if others == self.asking else replace(self, asking=others)

    def with_clocks(self, change: Callable[[Clock], Clock]) -> Table:
        seats = (
            replace(seat, turn=replace(seat.turn, clock=change(seat.turn.clock))) if seat.turn else seat
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))

    def finished(self, stage: Stage, now: float) -> Table:
        seats = tuple(replace(seat, turn=None, drafts=()) for seat in self.seats)
        return replace(self, stage=stage, ended_at=now, seats=seats, pause=None)

    def panel_is_private(self, player: Player) -> bool:
        return (player.panel or self.settings.panels) == "private"

    def blocks_new_game(self, now: float) -> bool:
        if self.stage == "lobby":
            return now < self.lobby_deadline
        if not self.live or not any(player.plays for player in self.players):
            return False
        if self.pause:
            return self.paused_by_host or now < self.pause.since + self.patience
        # A game never pauses by itself if its clock is off, or if its wake-ups were lost.
        return self.settings.slow or now < self.touched_at + DAY

    def expires(self, now: float) -> float:
        if self.stage == "playing":
            return self.pause.expires if self.pause else now + KEPT_IDLE
        if self.stage == "lobby":
            return self.lobby_deadline + DAY
        return self.ended_at + (KEPT_FINISHED if self.state or self.match else DAY)
