"""What a seat can do, and why it sometimes cannot."""

from enum import StrEnum

from msgspec import Struct

from game.cards import Card
from game.places import Place, Token


class Verb(StrEnum):
    """What an action does. Each docstring names the fields that it fills besides `seat`."""

    LAY = "lay"
    """Lay `place` face down."""
    PICK_UP = "pick_up"
    """Take the laid `place` into hand again (ruling 6). It undoes."""
    READY = "ready"
    """The Creature ends its Exploration, or a Hunted does without the River's optional second card."""
    RESIST = "resist"
    """Pay 1 Will to take back 2 discards."""
    GIVE_UP = "give_up"
    PLAY = "play"
    """Play `card`. Whatever the card leaves to choose comes as a follow-up prompt."""
    PASS = "pass"
    """Play nothing in a window, or do nothing at a visit."""
    PLACE = "place"
    """Put `token` on `place`, or on the pair `place` and `other`."""
    RESET = "reset"
    """Lift the unconfirmed tokens to place them afresh (ruling 10). It undoes."""
    CONFIRM = "confirm"
    """Make the tokens public and final."""
    NAME = "name"
    """Name the Hunted `target`, or the place `place`."""
    KEEP = "keep"
    """Keep the Place card `place` (River, Ascendancy, Phobia) or the Survival card `card` (Shelter)."""
    DISCARD = "discard"
    """Discard the Place card `place` or the Survival card `card`."""
    TAKE_BACK = "take_back"
    """Take `place` from the discard pile into hand."""
    LOSE_WILL = "lose_will"
    """Answer Scream with 1 Will."""
    SWAP = "swap"
    """Vortex: the laid `place` goes to the discard pile, and the discard `other` is laid instead."""
    MOVE_TOKEN = "move_token"
    """Move `token` to `place`."""
    MOVE_VISIT = "move_visit"
    """Move the visit that the Hunted `target` made with the card `other`, to `place`."""
    VISIT = "visit"
    """Resolve next the visit made with the card `other`, which stands on `place`."""
    RETURN = "return"
    """Double Back: the played card `place` returns to hand."""
    POWER = "power"
    """Use the power of the place `power`. It is a copy when that is not the prompt's `place`.

    - Lair: take back the whole pile (`rulebook`). Copying shows as the copied place's power.
    - Jungle, Swamp: the played card returns, with the discard `place`. Without `place` the played card
      returns alone (an empty pile, or Persecution). The Swamp's second discard is a follow-up.
    - Rover: take `place` from the reserve.
    - Source: the Hunted `target` regains 1 Will; without `target`, draw a Survival card.
    - Artefact: in `voyage` discard `place`, and the move is a follow-up; in `rulebook` no other field.
    - River, Beach, Shelter, Wreck: no other field.
    """


class Action(Struct, frozen=True, array_like=True, gc=False):
    """One answer to a prompt. Take it from the prompt's options rather than building it."""

    seat: int
    verb: Verb
    place: Place | None = None
    power: Place | None = None
    card: Card | None = None
    token: Token | None = None
    other: Place | None = None
    target: int | None = None

    @property
    def undoes(self) -> bool:
        """True for a change of mind, which computer players and time-outs never take (ruling 6)."""
        return self.verb is Verb.PICK_UP or self.verb is Verb.RESET

    @property
    def code(self) -> str:
        """A stable name among the seat's options: ASCII, at most 24 bytes, no colon."""
        numbers = (("w", self.power), ("s", self.target), ("p", self.place), ("o", self.other))
        words = [word.value for word in (self.verb, self.card, self.token) if word]
        return ".".join(words + [f"{mark}{number:d}" for mark, number in numbers if number is not None])

    def __str__(self) -> str:
        words = [self.verb.replace("_", " ")]
        if self.token:
            words.append(f"{self.token.title()} token")
        if self.power:
            words.append(self.power.name.title())
        if self.target is not None:
            words.append(f"seat {self.target}")
        if self.card:
            words.append(self.card.replace("_", " ").title())
        places = (self.other, self.place) if self.verb is Verb.MOVE_VISIT else (self.place, self.other)
        joint = {Verb.MOVE_VISIT: " to ", Verb.SWAP: " for "}.get(self.verb, " + ")
        if names := joint.join(dict.fromkeys(place.name.title() for place in places if place)):
            words.append(f"({names})" if self.power else names)
        return f"{self.seat}: {' '.join(words)}"


class Refusal(StrEnum):
    """Why an action was refused. It never depends on another seat's secrets."""

    GAME_OVER = "game_over"
    NO_SUCH_SEAT = "no_such_seat"
    NOT_ASKED = "not_asked"
    """The seat has no open prompt."""
    NOT_AN_OPTION = "not_an_option"
    """The seat's prompt does not list the action. The reasons below are for laying a Place card."""
    CREATURE_LAYS_NO_CARDS = "creature_lays_no_cards"
    NOT_EXPLORATION = "not_exploration"
    OTHER_QUESTION = "other_question"
    """The seat must first answer another question, such as what to take back."""
    NOT_OWNED = "not_owned"
    DISCARDED = "discarded"
    """The card is in the seat's discard pile."""
    FORCE_FIELD = "force_field"
    TOO_FEW_CARDS = "too_few_cards"
    """Two cards must be laid and only one can be, so the seat first needs more in hand (ruling 8)."""


_WHY = {
    Refusal.GAME_OVER: "the game is over",
    Refusal.NO_SUCH_SEAT: "there is no such seat",
    Refusal.NOT_ASKED: "this seat has nothing to answer now",
    Refusal.NOT_AN_OPTION: "that is not one of this seat's options",
    Refusal.CREATURE_LAYS_NO_CARDS: "the Creature lays no Place cards",
    Refusal.NOT_EXPLORATION: "Place cards are laid only in Exploration",
    Refusal.OTHER_QUESTION: "another question must be answered first",
    Refusal.NOT_OWNED: "this seat does not own that Place card",
    Refusal.DISCARDED: "that Place card is in the discard pile",
    Refusal.FORCE_FIELD: "Force Field blocks that place this round",
    Refusal.TOO_FEW_CARDS: "two cards must be laid, so Resist or Give Up first",
}


class IllegalAction(Exception):
    """The action cannot be taken, and nothing has changed."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        # The action is left out: it may be a secret, and errors end up in logs.
        return _WHY[self.reason]
