"""All that a screen may know: the table as one seat, or the public, sees it. It holds no `State`."""

from __future__ import annotations

import zlib
from typing import Literal

import msgspec
from msgspec.structs import replace

from game import Action, Ask, Card, Pace, Place, Prompt, View
from game.ai import Claim, Manner
from handlers.i18n.languages import Language
from handlers.table.clock import Pause
from handlers.table.match import MatchScore
from handlers.table.people.rating import Verdict
from handlers.table.settings import Settings

Presence = Literal["here", "away", "left", "kicked", "computer"]
"""The computer plays every seat but `here`. Who is `away` or has `left` may tap to come back."""

NoteKind = Literal["timed_out", "window_missed", "away", "left", "kicked", "host", "took_over"]
"""`window_missed` would show who holds a card, so only that seat's scene has it."""

YES, NO = "yes.", "no"
"""The codes of the answers to "are you sure?". The first comes before the code of the move in question."""

PASS, WAIT, ALWAYS = "pass", "wait", "always"
"""What a player can plan, besides a card: pass this round's windows, or be waited for, in it or for good."""


class Occupant(msgspec.Struct, frozen=True):
    name: str
    """Plain text, at most 20 UTF-16 units and unlike any other at the table."""
    user: int | None
    presence: Presence
    idle: bool = False
    """The person has not made a move of their own."""
    first_round: int = 1
    """The rounds before this one were somebody else's."""
    former: tuple[Occupant, ...] = ()
    """Whose they were, the earliest first."""
    manner: Manner | None = None
    """How a computer player talked. It is None until the game is over."""
    verdict: Verdict | None = None
    """What the game did to the rating of the seat's first holder. It too is None until then."""

    def in_round(self, number: int) -> Occupant:
        return next((one for one in (self, *reversed(self.former)) if one.first_round <= number), self)


class Note(msgspec.Struct, frozen=True, array_like=True):
    """Something that happened to a seat, which the rules' journal does not know of."""

    round: int
    seat: int
    kind: NoteKind


class Chat(msgspec.Struct, frozen=True):
    """Where a game is played."""

    bot: str
    """The bot's username."""
    solo: bool = False
    """It is a private chat."""
    title: str = ""
    """The name of the group, as plain text."""
    mark: str = ""
    """The letter of a table that shares its room, or nothing."""
    board_url: str = ""
    """A link to the board, in a group that has links."""
    unreachable: tuple[int, ...] = ()
    """Seats whose panel belongs in a private chat that the bot cannot write to."""
    throttled: bool = False
    """Telegram keeps slowing this group down, and panels in private chats would help."""


class Opened(msgspec.Struct, frozen=True):
    """What a player's own taps have brought up in their panel."""

    doubted: Action | None = None
    """The move that the panel asks the player to confirm."""
    claiming: bool = False
    """The panel offers the places to claim, in place of its question."""
    unfolded: bool = False
    """The player has tapped More."""


class Scene(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    chat: Chat
    language: Language
    """The language of whoever reads the screen."""
    settings: Settings
    seats: tuple[Occupant, ...]
    view: View
    host: int = 0
    deadline: int | None = None
    """Unix time: the viewer's own deadline, or in the public scene the earliest."""
    pause: Pause | None = None
    notes: tuple[Note, ...] = ()
    claims: tuple[Claim, ...] = ()
    """Where each Hunted last said that they would go, in every round up to this one."""
    match: MatchScore | None = None
    """Only once the game is over."""

    # A seat's scene only.
    prompt: Prompt | None = None
    """What the seat's buttons answer: its open prompt, or one that it may answer ahead."""
    ahead: bool = False
    """`prompt` is a preview: the answer is kept until the seat's turn."""
    draft: tuple[Action, ...] = ()
    """What the seat has chosen ahead."""
    plans: tuple[tuple[str, bool], ...] = ()
    """What the seat may plan for this round's card windows, and whether it has."""
    lapsed: tuple[Card, ...] = ()
    """The cards that it planned in the last round and still holds."""
    lessons: tuple[str, ...] = ()
    """What the hand explains to a newcomer now."""
    claimable: tuple[Place, ...] = ()
    opened: Opened = Opened()

    def in_chat(self, **changes: object) -> Scene:
        return replace(self, chat=replace(self.chat, **changes))

    def in_round(self, number: int) -> Scene:
        """The scene with each seat under whoever played that round."""
        return replace(self, seats=tuple(seat.in_round(number) for seat in self.seats))

    @property
    def has_beat(self) -> bool:
        """Whether players must ask to be waited for in most card windows."""
        return self.settings.pace == "quick" and self.view.options.pace is Pace.STRICT

    @property
    def own_claim(self) -> Place | None:
        now = (self.view.round, self.view.seat)
        return next((claim.place for claim in self.claims if (claim.round, claim.seat) == now), None)


def acts_as(view: View, card: Card) -> Card | None:
    """The card itself, or the one that it would repeat, if there is one."""
    return next(reversed(view.hunt_discards), None) if card.rules.copies else card


def subject(prompt: Prompt) -> str:
    """What a prompt is about: its kind, and where the visit stands."""
    return f"{prompt.kind.value} {int(prompt.place or 0)}"


def question(prompt: Prompt) -> str:
    """Names a prompt on its buttons. A preview and the real prompt that it foresaw share a name."""
    return f"{prompt.id}_{zlib.crc32(subject(prompt).encode()) & 0xFFFF:x}"


def aiming_question(exploration: int) -> str:
    """Names the cards in the hand of a Creature that aims on the board. No token changes this name."""
    return f"aim{exploration}"


def hunts_from_board(view: View) -> bool:
    """The board has no buttons for a pair of places, or for the Hunted whom a card names."""
    return not any(
        (one.effect.token and len(view.tokens.of(one.effect.token)) < one.effect.rules.covers > 1)
        or (Ask.NAME_HUNTED in one.effect.rules.questions and one.target is None)
        for one in view.played
    )


def is_aiming(view: View) -> bool:
    """Whether this is the view of a Creature that can put down and confirm all its tokens on the board."""
    asked = view.prompt and view.prompt.kind in (Ask.PLACE_TOKEN, Ask.CONFIRM_TOKENS)
    return bool(asked) and not view.tokens.creature and hunts_from_board(view)
