"""Notices a team that keeps together, and guesses where it goes.

Hunted on one place risk one catch between them. The equilibrium is that of separate players, so it says
little about where such a group will be.
"""

from collections.abc import Sequence

from game.ai.chance import shares, softmax
from game.ai.forecasts.heuristics import leanings
from game.ai.memory import PlaceChoice, RoundChoices
from game.places import Place

PRIOR = 0.1
"""The share of teams taken to keep together, before this one has shown anything."""
FOLLOWING = 0.75
"""How often one of such a team joins the others on purpose, given the card."""
SHYNESS = 1.5
"""For each teammate that it could draw, a place is e to this power times less likely as a hiding place."""
SURE = 1e6
"""The odds stop here, so that they stay a number however long the game."""


def keeping_together(rounds: Sequence[RoundChoices], hunted: int) -> float:
    """The belief that the team moves as one, from how often each went where an earlier seat did."""
    odds = PRIOR / (1 - PRIOR) if hunted > 1 else 0.0
    for past in rounds:
        taken: set[Place] = set()
        for choice in past.choices:
            if (could_join := taken & choice.hand) and len(choice.places) == 1:
                by_luck = len(could_join) / len(choice.hand)
                odds *= 1 - FOLLOWING + FOLLOWING * (choice.places[0] in could_join) / by_luck
            taken.update(choice.places)
        odds = min(odds, SURE)
    return odds / (1 + odds)


def in_a_group(choice: PlaceChoice, now: RoundChoices) -> list[float]:
    """A member's chances over their hand, in the order of the places.

    Half the time a group goes anywhere. Otherwise it hides where the Creature has least reason to look: on
    a dull place that few of them could reach.
    """
    places = sorted(choice.hand)
    others = [other.hand for other in now.choices if other.seat != choice.seat]
    crowds = [sum(1 / len(hand) for hand in others if place in hand) for place in places]
    quiet = softmax([-crowd for crowd in crowds], 1 / SHYNESS)
    dull = leanings(places, choice.owned, now.marker, keenness=-1)
    hiding = shares([a * b for a, b in zip(dull, quiet, strict=True)])
    return [(chance + 1 / len(places)) / 2 for chance in hiding]
