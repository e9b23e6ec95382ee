"""A game as it is stored: who sits where, the rules' state, and the clock."""

from __future__ import annotations

from typing import Literal

import msgspec
from msgspec.structs import replace

import game
import game.ai
from handlers.i18n.languages import Language
from handlers.messages import Room
from handlers.table.refusal import Denial, Refused
from handlers.table.scene import Note, NoteKind, Presence
from handlers.table.settings import Settings

HOUR = 3600
DAY = 24 * HOUR
DOUBLE_TAP = 3
KEPT_IDLE = 7 * DAY
KEPT_FINISHED = 30 * DAY
KEPT_UNUSED = 400 * DAY

Stage = Literal["lobby", "playing", "over", "ended", "expired"]
"""`over` has a winner; `ended` was stopped by a person; `expired` is a lobby that nobody began."""


class Person(msgspec.Struct, frozen=True):
    user: int
    name: str
    language: Language | None = None
    """Their own language, if the bot speaks it."""


class Player(msgspec.Struct, frozen=True):
    user: int | None = None
    name: str = ""
    presence: Presence = "computer"
    missed: int = 0
    """Deadlines missed in a row."""
    panel: Literal["group", "private"] | None = None
    """The player's own choice, which overrides the table's."""
    idle: bool = False
    """The person has not yet made a move of their own in this game."""
    latecomer: bool = False
    """The person took over a seat that a computer player began."""
    language: Language | None = None
    """What the person reads, kept here so that a tap need not look it up. None follows the table."""
    acted_at: float = 0
    """When the person last made a move, so that no alert follows at once."""
    passes_in: int = 0
    """The round whose card windows the person has chosen to pass in advance."""

    @property
    def stayed(self) -> bool:
        """Whether a win of this seat is the person's. The ending and the statistics both go by this."""
        return self.presence == "here" and not self.idle


class Turn(msgspec.Struct, frozen=True, array_like=True):
    """A decision on the clock. It keeps one deadline, however many picks it takes."""

    seat: int
    prompt: int
    """The id of the decision's first prompt."""
    deadline: int
    window: bool
    moment: str = ""
    """The Exploration and phase. A later prompt for this seat at the same moment continues the decision."""


class Draft(msgspec.Struct, frozen=True, array_like=True):
    """An answer given ahead, with what it was an answer to."""

    action: game.Action
    subject: str
    offered: tuple[str, ...]


class PanelState(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a player's panel shows in place of its plain question, and when they last tapped it."""

    tapped_at: float = 0
    question: str = ""
    code: str = ""
    """The answer to `question` that the panel asks the player to confirm."""
    claiming_in: int = 0
    """The Exploration in which the player asked for the places to claim."""


class Table(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    room: Room
    bot: str
    host: int
    settings: Settings
    players: tuple[Player, ...]
    """In the order of joining; from the beginning of the game, by seat."""
    creature: int | Literal["random", "computer"] = "random"
    stage: Stage = "lobby"
    seed: bytes = b""
    state: game.State | None = None
    log: tuple[game.Action, ...] = ()
    turns: tuple[Turn, ...] = ()
    drafts: tuple[Draft, ...] = ()
    taught: tuple[str, ...] | None = None
    """The lessons given so far, in a guided game."""
    receipts: tuple[int, ...] = ()
    """The latest taps and commands that were applied, so that none counts twice."""
    touched_at: float = 0
    """When a person last acted."""
    paused_at: float = 0
    ended_at: float = 0
    guard_at: float = 0
    """A wake-up is due at this time."""
    mark: str = ""
    """A letter that tells this table from the others in its room. A table that was always alone has none."""
    rematch_of: str = ""
    beside_quick_game: bool = False
    """Another game on a quick clock is live in the chat. Only a lobby keeps this up to date."""
    notes: tuple[Note, ...] = ()
    answered: tuple[Turn, ...] = ()
    """Decisions that are made but may be taken back, which must not buy a new deadline."""
    on_hold: bool = False
    """The host or an admin has paused the game, and only they can resume it."""
    held_turns: tuple[Turn, ...] = ()
    """The clocks as they stood when the game was put on hold."""
    banned: tuple[Person, ...] = ()
    """Who was removed from the lobby."""
    asking: tuple[Person, ...] = ()
    """Latecomers who wait for the host's consent."""
    replaced: tuple[tuple[int, Player], ...] = ()
    """Seats that a latecomer took over, with the person who had held each."""
    claims: tuple[game.ai.Claim, ...] = ()
    """Each Hunted's last claim of every round."""
    panel_states: dict[int, PanelState] = msgspec.field(default_factory=dict)
    """By seat."""
    settings_shown: bool = False
    """The lobby shows its settings."""
    title: str = ""
    """The group's name when the table was opened."""

    @property
    def live(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def patience(self) -> int:
        """Seconds for which an idle lobby or a paused game keeps /new from replacing it."""
        return DAY if self.settings.clock > HOUR else HOUR

    @property
    def lobby_deadline(self) -> float:
        return self.touched_at + self.patience

    @property
    def people(self) -> list[tuple[int, Player]]:
        return [(player.user, player) for player in self.players if player.user is not None]

    @property
    def members(self) -> tuple[int, ...]:
        """The people whose /games lists this table."""
        return tuple(user for user, p in self.people if self.live and p.presence in ("here", "away"))

    def begun(self) -> game.State:
        if self.state is None:
            raise Refused(Denial.NOT_BEGUN if self.live else Denial.OVER)
        return self.state

    def seat_of(self, user: int) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.user == user), None)

    def seats(self, user: int) -> bool:
        """Whether this person plays here, even if they are away just now."""
        return any(player.user == user and player.presence in ("here", "away") for player in self.players)

    def with_player(self, seat: int, **changes: object) -> Table:
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_note(self, seat: int, kind: NoteKind) -> Table:
        """A note that is made twice in a round is kept once, so that notes stay few."""
        note = Note(self.begun().round, seat, kind)
        return replace(self, notes=(*(other for other in self.notes if other != note), note))

    def panel_state(self, seat: int) -> PanelState:
        return self.panel_states.get(seat, PanelState())

    def panel_is_private(self, player: Player) -> bool:
        return (player.panel or self.settings.panels) == "private"

    def blocks_new_game(self, now: float) -> bool:
        if self.stage == "lobby":
            return now < self.lobby_deadline
        if not self.live or all(player.presence not in ("here", "away") for player in self.players):
            return False
        if self.on_hold:
            return True
        if self.paused_at:
            return now < self.paused_at + self.patience
        # A game never pauses by itself if its clock is off, or if its wake-ups were lost.
        return self.settings.slow or now < self.touched_at + DAY

    def expires(self, now: float) -> float:
        if self.stage == "playing":
            return (self.paused_at or now) + KEPT_IDLE
        if self.stage == "lobby":
            return self.lobby_deadline + DAY
        return self.ended_at + (KEPT_FINISHED if self.state else DAY)
