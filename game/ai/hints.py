"""A suggested move and the reason for it."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from game.actions import Action
from game.cards import Card
from game.places import Place


class Reason(StrEnum):
    """Why a move is suggested. Each one holds for any action that it comes with."""

    # Either side
    NOTHING_BETTER = "nothing_better"
    """There is nothing to gain by anything else: confirming, passing, the only option."""
    SAVE_CARD = "save_card"
    """A card could be played now, but `card`, that one or another, should do more later."""
    AGAINST_HABIT = "against_habit"
    """The other side has shown a habit, and this place makes use of it. `habit` says which."""
    KEEP_GUESSING = "keep_guessing"
    """It is not the likeliest pick of a mixed strategy, and was drawn for the sake of variety."""
    LAST_ROUND = "last_round"
    """Unless a card stops it the game ends in this round, so nothing is worth saving or preparing."""

    # The Hunted
    WORTH_THE_RISK = "worth_the_risk"
    """It offers more than the seat's average place. `percent` is the chance of the Creature going there."""
    HARD_TO_GUESS = "hard_to_guess"
    """The Creature is less likely to go there than if it guessed evenly. `percent` is that chance."""
    HAS_ESCAPE = "has_escape"
    """The place is a likely guess, but the held `card` can escape a catch."""
    REFILL_HAND = "refill_hand"
    """It brings Place cards back, and a larger hand is harder to guess."""
    FRESH_START = "fresh_start"
    """Giving Up costs less than going on with so little."""
    ADVANCE_RESCUE = "advance_rescue"
    """It moves Rescue, or puts the Marker on the Beach so that it can."""
    NEW_PLACE = "new_place"
    """It gains a new Place card."""
    RESTORE_WILL = "restore_will"
    """It restores Will, which keeps a collapse away."""
    BEST_ON_OFFER = "best_on_offer"
    """The figures rate it highest of all that is on offer."""
    PREPARE = "prepare"
    """It pays off next round: two Place cards, or for the Creature two Hunt cards."""
    AVOID_TOKEN = "avoid_token"
    """It takes a Hunted who is under a token out from under every token."""
    LEAST_LOSS = "least_loss"
    """Something must be given up, and this is missed least."""
    HINDER_CREATURE = "hinder_creature"
    """It leaves the Creature less to work with this round."""

    # The Creature
    LIKELY_THERE = "likely_there"
    """A fair chance of finding someone. `percent` is the estimated chance that a Hunted is there."""
    HURTS_MOST = "hurts_most"
    """Of what is possible now, this should cost the Hunted most."""
    CATCH = "catch"
    """It puts a Hunted under the Creature."""
    SLOW_RESCUE = "slow_rescue"
    """It holds Rescue back."""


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
    """From 0 to 100, with WORTH_THE_RISK, HARD_TO_GUESS and LIKELY_THERE; otherwise None."""
    card: Card | None = None
    """The card that SAVE_CARD or HAS_ESCAPE means."""
    habit: ShownHabit | None = None
    """The habit that AGAINST_HABIT means."""


Rated = tuple[float, Hint]
"""A move with its worth to whoever makes it."""


def best(moves: Iterable[Rated]) -> Rated:
    """The first of the best moves. Rounding keeps a tie from turning on how Python adds floats."""
    return max(moves, key=lambda move: round(move[0], 9))
