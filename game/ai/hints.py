"""A suggested move and the reason for it."""

from enum import StrEnum

from msgspec import Struct

from game.actions import Action
from game.cards import Card
from game.places import Place


class Reason(StrEnum):
    """Why a move is suggested. Each one holds for any action that it comes with."""

    # A move that was played out by the rules. The hint has its `chances`.
    NOTHING_BETTER = "nothing_better"
    """There is no other move, or no other place where a token would do anything. It has no figure."""
    BEST_ON_OFFER = "best_on_offer"
    """No other move leaves a better chance."""
    SAVE_CARD = "save_card"
    """`card` could be played now, but is better kept."""
    LAST_ROUND = "last_round"
    """Unless a card stops it, the game ends in this round."""
    REFILL_HAND = "refill_hand"
    """It brings Place cards back, and a larger hand is harder to guess."""
    FRESH_START = "fresh_start"
    """Giving Up costs less than going on with so little."""
    ADVANCE_RESCUE = "advance_rescue"
    """It moves Rescue, or puts the Marker on the Beach so that it can."""
    NEW_PLACE = "new_place"
    RESTORE_WILL = "restore_will"
    AVOID_TOKEN = "avoid_token"
    """It keeps a Hunted from a token that another move would leave them under."""
    CATCH = "catch"
    """It catches a Hunted whom another move would not."""
    SLOW_RESCUE = "slow_rescue"
    """Rescue ends the round further back than after another move."""

    # A place that was drawn from a mix. The hint has its `share`.
    HIDE_THERE = "hide_there"
    """`percent` is the chance that the Creature goes there."""
    HAS_ESCAPE = "has_escape"
    """The place is a likely guess, but the held `card` can escape a catch. `percent` is as above."""
    LIKELY_THERE = "likely_there"
    """`percent` is the chance that the token finds a Hunted there."""
    AGAINST_HABIT = "against_habit"
    """The other side has shown a `habit`, and this place makes use of it."""


class Pattern(StrEnum):
    """A kind of habit that a hint can name."""

    FAVOURITE = "favourite"
    """The player goes to the same `place`."""
    OBVIOUS = "obvious"
    """The player goes to the place that looks best at a glance, which now is `place`."""
    CHASING = "chasing"
    """The Creature goes where a Hunted was in the round before."""


class ShownHabit(Struct, frozen=True):
    """What a player has been seen to do in `times` of the `out_of` rounds in which they could."""

    pattern: Pattern
    seat: int
    times: int
    out_of: int
    place: Place | None = None


class Hint(Struct, frozen=True):
    action: Action
    reason: Reason
    percent: int | None = None
    """From 0 to 100, with HIDE_THERE, HAS_ESCAPE and LIKELY_THERE; otherwise None."""
    card: Card | None = None
    """The card that SAVE_CARD or HAS_ESCAPE means."""
    habit: ShownHabit | None = None
    """The habit that AGAINST_HABIT means."""
    chances: tuple[int, int] | None = None
    """The side's chance of winning in percent: after this move, and after the next best."""
    share: int | None = None
    """How often `hard` picks this place in this position, in percent."""
