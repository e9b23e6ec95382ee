"""A seat, and everything that belongs to whoever holds it."""

from __future__ import annotations

from typing import Literal

import msgspec

import game
import game.ai
from handlers.i18n.languages import Language
from handlers.table.clock import Clock
from handlers.table.people.rating import Ratings, Verdict
from handlers.table.scene import Note, Presence


class Person(msgspec.Struct, frozen=True):
    user: int
    name: str
    language: Language | None = None
    """Their own language, if the bot speaks it."""


class Learner(msgspec.Struct, frozen=True, array_like=True):
    """How far a newcomer has come through the lessons."""

    taught: tuple[str, ...] = ()
    round: int = 0
    """The round of their last move. Since that move their hand has been in sight."""
    showing: tuple[str, ...] = ()
    """The lessons that their last tap on the board brought up. They count as read at the next move."""


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whoever holds a seat: a person, or without a `user` the computer."""

    user: int | None = None
    name: str = ""
    presence: Presence = "computer"
    missed: int = 0
    """Deadlines missed in a row."""
    panel: Literal["group", "private"] | None = None
    """The player's own choice, which overrides the table's."""
    idle: bool = False
    """The person has not yet made a move of their own in this game."""
    language: Language | None = None
    """What the person reads, kept here so that a tap need not look it up. None follows the table."""
    acted_at: float = 0
    """When the person last made a move, so that no alert follows at once."""
    learner: Learner | None = None
    """None for someone who knows the game."""
    manner: game.ai.Manner | None = None
    """How a computer player talks in this game, if it has a way of its own. It is a secret until the end."""
    ratings: Ratings = Ratings()
    """The person's ratings in this chat when they sat down, kept here for the lobby's chances."""
    quit: bool = False
    """The person was removed at their own wish, or after they had already gone."""

    @property
    def plays(self) -> bool:
        """Whether this is a person who is in the game, even if they are away just now."""
        return self.presence in ("here", "away")

    @property
    def stayed(self) -> bool:
        """Whether a win of this seat is the person's. The ending and the statistics both go by this."""
        return self.presence == "here" and not self.idle

    @property
    def excused(self) -> bool:
        """Whether someone else took the person out of the game, which then does not count for them."""
        return self.presence == "kicked" and not self.quit


class Turn(msgspec.Struct, frozen=True, array_like=True):
    """A decision on the clock. It keeps one clock, however many picks it takes."""

    seat: int
    prompt: int
    """The id of the decision's first prompt."""
    window: bool
    moment: str
    """When in the game it is. A later prompt for this seat at the same moment continues the decision."""
    clock: Clock
    beat: bool = False
    """It is the moment after a reveal, in which silence is a pass."""
    doubts: int = 0
    """How often its clock was stopped for an outage that may not have touched this game."""

    @property
    def key(self) -> TurnKey:
        return self.seat, self.prompt


TurnKey = tuple[int, int]
"""A seat and a prompt's id, which together name a turn."""


class Draft(msgspec.Struct, frozen=True, array_like=True):
    """An answer given ahead, with what it was an answer to."""

    action: game.Action
    subject: str
    offered: tuple[str, ...]
    events: int = 0
    """How long the journal was when it was given."""


class InPerson(msgspec.Struct, frozen=True, array_like=True):
    """Marks an action that a person chose themselves, so that their review may judge it."""

    claims: tuple[game.ai.Claim, ...] = ()
    """In Exploration, this round's claims as they stood then. Later they may have been made or changed."""


class Plan(msgspec.Struct, frozen=True, array_like=True):
    """Answers to a round's card windows, given ahead."""

    round: int = 0
    choices: tuple[str, ...] = ()
    """The cards to play as the round ends, and at most one of `PASS`, `WAIT` and `ALWAYS`."""


class PanelState(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a player's panel shows in place of its plain question, and when they last tapped it."""

    tapped_at: float = 0
    question: str = ""
    code: str = ""
    """The answer to `question` that the panel asks the player to confirm."""
    claiming_in: int = 0
    """The Exploration in which the player asked for the places to claim."""
    unfolded_at: str = ""
    """The round and the question at which the player tapped More. The next of either folds the hand again."""


class FormerPlayer(msgspec.Struct, frozen=True, array_like=True):
    player: Player
    last_round: int
    """The last round in which they chose where the seat went."""
    answers: tuple[InPerson | None, ...] = ()


class Seat(msgspec.Struct, frozen=True, omit_defaults=True):
    player: Player
    turn: Turn | None = None
    """It outlasts its answer while that can be taken back, so that a change of mind buys no time."""
    drafts: tuple[Draft, ...] = ()
    plan: Plan = Plan()
    panel: PanelState = PanelState()
    notes: tuple[Note, ...] = ()
    claims: tuple[game.ai.Claim, ...] = ()
    """The seat's last claim of every round, whoever held it then."""
    former: tuple[FormerPlayer, ...] = ()
    """Who held the seat before a latecomer took it over, the earliest first."""
    answers: tuple[InPerson | None, ...] = ()
    """One for each of the seat's actions in the log since its holder sat down, or since release 0.4.0."""
    warned_at: float = 0
    """When its player was told what a hint costs."""
    hinted: bool = False
    """Its player has taken a hint. No scene holds this."""
    verdict: Verdict | None = None
    """What the finished game did to the ratings of the person who began in it."""

    @property
    def first_round(self) -> int:
        """The first round that its present holder plays from the start."""
        return self.former[-1].last_round + 1 if self.former else 1

    @property
    def holders(self) -> tuple[Player, ...]:
        """Everyone who has held it, the earliest first."""
        return (*(former.player for former in self.former), self.player)

    def taken_over(self, newcomer: Player, first_round: int) -> Seat:
        """The seat under a new holder, who inherits its history and nothing else."""
        claims = tuple(claim for claim in self.claims if claim.round < first_round)
        former = FormerPlayer(self.player, first_round - 1, self.answers)
        return Seat(newcomer, claims=claims, former=(*self.former, former))
