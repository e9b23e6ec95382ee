"""The questions that the game asks. An action is legal if, and only if, a prompt lists it."""

from enum import StrEnum

from msgspec import Struct

from game.actions import Action
from game.cards import Card
from game.events import Cause
from game.places import Place, Places, Token


class Ask(StrEnum):
    """Every kind of prompt. Each docstring gives its options (see `Verb`) and the context that it fills.

    The engine itself answers a prompt that leaves no choice (ruling 4), so a follow-up may never show.
    """

    # Exploration
    EXPLORE = "explore"
    """A Hunted with nothing laid: LAY each playable card, RESIST, GIVE_UP, PLAY a Phase 1 card.
    `left` is how many cards they may lay; if 2, `power` is the River or the Artefact."""
    SECOND_CARD = "second_card"
    """One of two cards is laid: LAY another, PICK_UP, and READY if the second is optional. `power`."""
    LAID = "laid"
    """A ready Hunted, not awaited: PICK_UP each laid card."""
    PREPARE = "prepare"
    """The Creature in Exploration: READY, PLAY a Phase 1 card."""

    # Hunting
    PLACE_TOKEN = "place_token"
    """The Creature: PLACE `token` on each place or pair. Before the first token also PLAY a Phase 2 card;
    after it also RESET. `left` counts the tokens still to place, this one included."""
    CONFIRM_TOKENS = "confirm_tokens"
    """The Creature: CONFIRM or RESET. The view's `draft` shows the tokens."""
    RIVER = "river"
    """KEEP one of the two laid cards as the visit; the other returns to hand."""

    # Windows: one PASS, and PLAY for each card that fits.
    VORTEX_WINDOW = "vortex_window"
    AFTER_VORTEX = "after_vortex"
    """The Creature may answer Vortex with a Phase 2 card (ruling 10)."""
    REACTIONS = "reactions"
    DRAWN_REACTION = "drawn_reaction"
    """The reaction just drawn may be played at once (ruling 13). `card` is the card drawn."""
    END_WINDOW = "end_window"
    """Phase 4 cards."""

    # Reckoning
    WHICH_VISIT = "which_visit"
    """Two visits in one step (ruling 23): VISIT for each."""
    VISIT = "visit"
    """The visit on `place`, made with the card `played`: POWER for each way to use or copy a power,
    TAKE_BACK each discard, PLAY Drone or Gate, and always PASS. If only Drone or Gate could make it worth
    asking, the prompt is a window."""
    BORROW_POWER = "borrow_power"
    """After Drone or Gate (`card`): POWER options as at a visit, and no PASS. Under Persecution also
    TAKE_BACK, where a borrowed power returns one discard. `place`, `played`."""
    SHELTER = "shelter"
    """KEEP one of the two Survival cards drawn; the other is discarded."""
    SCREAM = "scream"
    """LOSE_WILL, or DISCARD the first of two Place cards."""
    TOXIN = "toxin"
    """DISCARD a Survival card."""

    # Follow-ups
    TAKE_BACK = "take_back"
    """TAKE_BACK a discard; `left` picks remain. `cause` is RESIST, CARD (Sixth Sense) or POWER (Swamp)."""
    DISCARD = "discard"
    """DISCARD a Place card; `left` picks remain. `cause` is ARTEMIA or CARD (Sacrifice, Scream)."""
    FORBIDDEN_ZONE = "forbidden_zone"
    """All Hunted at once: DISCARD a Place card. It stays in hand, secret, until all have chosen."""
    KEEP_PLACES = "keep_places"
    """KEEP a Place card; `left` picks remain and `picked` are made. `card` is Ascendancy (the rest are
    discarded) or Phobia (the rest are shown to the Creature)."""
    NAME_HUNTED = "name_hunted"
    """The Creature: NAME a `target` for `card` (Anticipation, Ascendancy, Phobia)."""
    NAME_PLACE = "name_place"
    """The Creature: NAME a `place` for Cataclysm."""
    FORCE_FIELD = "force_field"
    """The Creature: PLACE the Target on a pair. It is public and final at once."""
    SWAP = "swap"
    """Vortex: SWAP for each laid card and discard."""
    MOVE_TOKEN = "move_token"
    """MOVE_TOKEN for `card` (Hologram, Wrong Track). The Clone is the Target token."""
    MOVE_VISIT = "move_visit"
    """MOVE_VISIT for each visit and adjacent place. `cause` is CARD (Detour) or POWER (Artefact)."""
    DOUBLE_BACK = "double_back"
    """RETURN one of two played cards."""


class Prompt(Struct, frozen=True):
    """One seat's open question. Only that seat may see it."""

    seat: int
    id: int
    """Counted per seat. It stays while other seats act, even if that changes the options; each new
    question has a higher one. While another seat completes a card in a window, this seat has no prompt;
    it then returns with the same id."""
    kind: Ask
    options: tuple[Action, ...]
    awaited: bool = True
    """False for a ready Hunted, who may only pick a card up (ruling 6)."""
    window: bool = False
    """Being asked could reveal a held card, so never name the seat. There is exactly one PASS."""
    cause: Cause | None = None
    card: Card | None = None
    """The card that brings the question; for Flashback, the card it copies."""
    power: Place | None = None
    """The place whose power brings the question."""
    place: Place | None = None
    """Where the visit stands."""
    played: Place | None = None
    """The Place card with which the visit was made."""
    token: Token | None = None
    left: int = 1
    picked: Places = ()
