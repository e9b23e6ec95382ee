"""What happens in a game, why, and who may know it."""

from enum import StrEnum

from msgspec import Struct

from game.cards import Card, Cards
from game.places import Place, Places, Token, Tokens, Visit

# An audience is a set of bits: one per seat, and one for the public.
PUBLIC = 0x80
EVERYONE = 0xFF
ALL_HUNTED = 0x7E


class Cause(StrEnum):
    """Why something happened, or why a prompt is asked."""

    CARD = "card"
    """The Hunt or Survival card in `card`. For Flashback that is the card it copies."""
    POWER = "power"
    """The power of the place in `power`."""
    VISIT = "visit"
    """Taking back one card instead of using a power."""
    RESIST = "resist"
    GIVE_UP = "give_up"
    COLLAPSE = "collapse"
    CAUGHT = "caught"
    LAIR = "lair"
    """The extra Will lost for being caught in the Lair."""
    ARTEMIA = "artemia"
    SETUP = "setup"
    ROUND_END = "round_end"
    ALREADY_USED = "already_used"
    """The Beach or the Wreck has had its use this round."""
    NOTHING_ON_OFFER = "nothing_on_offer"
    NO_WILL = "no_will"


class Happened(StrEnum):
    """Every kind of event. Each docstring names the fields that it fills; all are public unless it says.

    "Veiled" events name cards that enter or leave a discard pile. Under Smokescreen the Hunted get the
    event, and the Creature and the public get a twin with the same `count` and no `places` (ruling 30).
    """

    ROUND_BEGAN = "round_began"
    """`round` only."""
    RESISTED = "resisted"
    """`seat`. WILL_LOST and TOOK_BACK follow."""
    GAVE_UP = "gave_up"
    """`seat`, `left` (Will now), `places` (sent back to the reserve). ASSIMILATION_MOVED follows."""
    CARD_PLAYED = "card_played"
    """`seat`, `card`. For Flashback, `cards` holds the one card that it copies."""
    LAID_CARDS_RETURNED = "laid_cards_returned"
    """Every Hunted must lay again (ruling 7). `cause` CARD, `card`."""
    LAID = "laid"
    """Only for `seat`: the `places` finally laid, recorded when Exploration ends."""
    HUNTING_BEGAN = "hunting_began"
    """Exploration is over. `token` is ARTEMIA if the track grants it this round."""
    HUNTED_NAMED = "hunted_named"
    """`seat` is named by `card` (Anticipation, Ascendancy, Phobia). `cause` CARD."""
    PLACE_NAMED = "place_named"
    """`place` is named by `card` (Cataclysm). `cause` CARD."""
    HAND_SHOWN = "hand_shown"
    """Phobia: `seat` shows `count` cards. The Creature and `seat` get their `places`; all others get a
    twin without."""
    HUNT_CARDS_LOST = "hunt_cards_lost"
    """Strike Back by `seat`: `cards` go from the Creature's hand under the Hunt deck."""
    TOKEN_PLACED = "token_placed"
    """`token` now covers `places`. One per token on confirming; with `cause` and `card` for Force Field."""
    SWAPPED = "swapped"
    """Veiled. Vortex by `seat`: `places` is (the card now discarded, the card now laid), `count` 2."""
    RIVER_RETURNED = "river_returned"
    """Only for `seat`: `place` went back to hand, unseen."""
    REVEALED = "revealed"
    """`seat` turns up `places`. One per Hunted, in seat order; Reckoning begins with the first."""
    TOKEN_MOVED = "token_moved"
    """`seat` moves `token` from `places` to `place`. `cause` CARD, `card`."""
    VISIT_MOVED = "visit_moved"
    """The visit of `seat` goes from `places[0]` to `place`, moved by the seat `by`. `cause` is CARD
    (Detour) or POWER (Artefact)."""
    POWER_USED = "power_used"
    """`seat`, standing on `place`, uses the power of `power`: a copy if they differ, through `card`
    (Drone, Gate) or else through the Lair. What the power does follows, except for the River and the
    `rulebook` Artefact, which act next round."""
    VISIT_DECLINED = "visit_declined"
    """`seat` does nothing on `place`."""
    VISIT_SKIPPED = "visit_skipped"
    """`seat` gets nothing on `place`. `cause`: CARD (`card` makes the place ineffective), NO_WILL, or,
    with no discard to take back either, ALREADY_USED or NOTHING_ON_OFFER."""
    TARGETED = "targeted"
    """`seat`, under the Target on `place`, suffers `card` (Scream, Toxin). `cause` CARD."""
    STRUCK = "struck"
    """The Artemia token strikes `seat` on `place`. DISCARDED follows if they hold a card."""
    CAUGHT = "caught"
    """`seat` is caught on `place` by `token`: CREATURE, or TARGET for the Clone."""
    COLLAPSED = "collapsed"
    """`seat`, `left` (Will now), `places` (sent back to the reserve)."""
    TOOK_BACK = "took_back"
    """Veiled. `seat` takes `count` `places` from the pile. `cause`: VISIT, RESIST, POWER or CARD.
    Cards picked one by one come as one event each."""
    DISCARDED = "discarded"
    """Veiled. `seat` discards `count` `places` from hand. `cause`: ARTEMIA, POWER (Artefact) or CARD."""
    CARD_RETURNED = "card_returned"
    """The played card `place` returns to the hand of `seat`. `cause`: POWER or CARD (Double Back)."""
    PLACE_GAINED = "place_gained"
    """`seat` takes `place` from the reserve."""
    DREW = "drew"
    """`seat` draws `count` Hunt or Survival cards. That seat gets their `cards`; all others get a twin
    without. `cause`: SETUP, ROUND_END or POWER (Shelter, Source)."""
    KEPT = "kept"
    """Only for `seat`: `card` is kept at the Shelter."""
    SURVIVAL_DISCARDED = "survival_discarded"
    """`seat` discards `cards` (one) unplayed. `cause`: POWER (Shelter) or CARD (Toxin)."""
    RESHUFFLED = "reshuffled"
    """`seat` is to draw from an empty deck, so its discards become the deck: the Hunt deck for seat 0."""
    WILL_LOST = "will_lost"
    """`seat` loses `count` (1) Will and has `left`. `cause`: RESIST, CAUGHT, LAIR or CARD (Fierceness,
    Mutation, Scream). There is no event at 0 Will."""
    WILL_GAINED = "will_gained"
    """`seat` regains `count` (1) Will and has `left`, thanks to the seat `by`. `cause`: POWER or CARD."""
    MARKER_PLACED = "marker_placed"
    """`seat` puts the Marker on the Beach. `cause`: POWER or CARD (Ingenuity)."""
    MARKER_REMOVED = "marker_removed"
    """`seat` takes the Marker off the Beach. `cause`: POWER or CARD (Amplifier). RESCUE_MOVED follows."""
    RESCUE_MOVED = "rescue_moved"
    """One space, `left` to go. `cause`: ROUND_END, or with `seat` POWER (Beach, Wreck) or CARD."""
    RESCUE_HELD = "rescue_held"
    """No end-of-round move. `cause` CARD, `card` Stasis, `left`."""
    ASSIMILATION_MOVED = "assimilation_moved"
    """One space, `left` to go, on account of `seat`. `cause`: CAUGHT, CARD (Anticipation), GIVE_UP or
    COLLAPSE (no `seat` when several collapses count as one)."""
    ROUND_ENDED = "round_ended"
    """`summary`. Every round has one, also the last, however early the victory cut it short."""
    CREATURE_WON = "creature_won"
    """The last event. The track move just before the last ROUND_ENDED says how."""
    HUNTED_WON = "hunted_won"
    """The last event, likewise."""


class Summary(Struct, frozen=True, array_like=True):
    """How a round ended: enough to draw it."""

    rescue_left: int
    assimilation_left: int
    marker: bool
    tokens: Tokens
    visits: tuple[Visit, ...]
    """Empty if the game ended before the reveal."""
    will: tuple[int, ...]
    """From seat 1 on."""


class Event(Struct, frozen=True, array_like=True, gc=False):
    """One entry of the journal. `Happened` says which fields each kind fills.

    With `cause` CARD, `card` is always filled; with `cause` POWER, `power` is.
    """

    kind: Happened
    round: int
    seat: int | None = None
    place: Place | None = None
    places: Places = ()
    cause: Cause | None = None
    count: int = 0
    left: int = 0
    power: Place | None = None
    card: Card | None = None
    token: Token | None = None
    audience: int = EVERYONE
    twin: bool = False
    """A nameless stand-in for those outside the audience of the event before it. Nobody gets both."""
    cards: Cards = ()
    by: int | None = None
    summary: Summary | None = None
    forced: bool = False
    """The rules made this move for `seat`, who had no other (ruling 4). Only a move's first event has the
    mark. It is in that seat's view alone, except on GAVE_UP, where it is public."""

    def visible_to(self, seat: int | None) -> bool:
        """Whether a seat, or the public for None, may know this event."""
        return bool(self.audience & audience_of(seat))

    @property
    def public(self) -> bool:
        return self.visible_to(None)


def audience_of(seat: int | None) -> int:
    return PUBLIC if seat is None else 1 << seat
