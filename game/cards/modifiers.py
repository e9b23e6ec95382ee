"""What cards change for the rest of a round. The rules, the computer and the screens all read these."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from game.cards.names import Card, Played
from game.places import Places


class Modifiers(Struct, frozen=True):
    """The changes that one card makes, or the sum of those of several cards."""

    target_catches: bool = False
    """The Target token catches as the Creature token does."""
    target_disables: bool = False
    """The places under the Target token are ineffective."""
    disables: Places = ()
    """These places are ineffective."""
    disables_named: bool = False
    """The place that was named for the card is ineffective."""
    catch_will: int = 0
    """Extra Will that a caught Hunted loses, once however many of their visits are caught."""
    catch_assimilation: int = 0
    """Extra spaces that Assimilation moves for a caught Hunted."""
    artemia_will: int = 0
    """Will lost for each visit under the Artemia token."""
    evades_creature: bool = False
    evades_artemia: bool = False
    one_card_back: bool = False
    """A power returns at most one Place card to hand."""
    no_survival_cards: bool = False
    """No Survival card may be played or drawn."""
    no_hunt_cards: bool = False
    """No more Hunt cards may be played."""
    piles_hidden: bool = False
    """Only the Hunted see the discard piles."""
    holds_rescue: bool = False
    """Rescue does not make its move at the end of the round."""
    next_hunt_cards: int = 0
    """Extra Hunt cards that may be played in the next round."""

    def __add__(self, other: "Modifiers") -> "Modifiers":
        pairs = zip(astuple(self), astuple(other), strict=True)
        sums: list[Any] = [a or b if isinstance(a, bool) else a + b for a, b in pairs]
        return Modifiers(*sums)


NO_MODIFIERS = Modifiers()


def _of_card(played: Played, seat: int | None) -> Modifiers:
    rules = played.effect.rules
    subject = played.seat if played.target is None else played.target
    return rules.lasting + rules.personal if seat == subject else rules.lasting


@lru_cache(maxsize=1024)
def in_force(played: tuple[Played, ...], seat: int | None = None) -> Modifiers:
    """What a round's cards change for everyone, and with `seat` also what they change for that Hunted."""
    return sum((_of_card(one, seat) for one in played), NO_MODIFIERS)


def sources(
    played: tuple[Played, ...], amount: Callable[[Modifiers], int], seat: int | None = None
) -> list[Card]:
    """The cards behind one modifier, each as many times as it adds to it, so that events can name them."""
    return [one.effect for one in played for _ in range(amount(_of_card(one, seat)))]
