"""The facts of a situation that the model has weights for. Playing and training both list them here.

A fact is a tuple, and its weights are stored under its words. One that training never met has no effect, so
a new card counts as an average one until the model is trained again. An amount is a run of facts such as
"at most 3" and "at most 4", so neighbouring amounts share what is learnt. A fact that has the word "with"
only refines others, and needs more evidence.
"""

from collections.abc import Iterable, Iterator
from math import sqrt

from game.ai.model.situation import FIRST_HAND, Inventory, Situation, Stage
from game.cards import Phase
from game.options import Options
from game.places import Place

Fact = tuple[object, ...]

USUAL_PACE = 1.6
"""About how many spaces Rescue moves for each space of Assimilation."""


_FIRST_PHASE_LEFT = {
    Stage.PREPARING: Phase.EXPLORATION,
    Stage.READY: Phase.HUNTING,
    Stage.AIMING: Phase.RECKONING,
}


def name_of(fact: Fact) -> str:
    return " ".join(map(str, fact))


def lead(situation: Situation) -> float:
    """How far the tracks put the Hunted ahead, in steps of Assimilation. The model learns what to add."""
    return situation.assimilation_left - situation.rescue_left / USUAL_PACE


def log_odds_of_a_step(situation: Situation) -> float:
    """A lead is safer the less of the game is left, as in a random walk."""
    return 2.0 / sqrt(situation.assimilation_left + situation.rescue_left / USUAL_PACE)


def _at_most(name: str, amount: float, limits: Iterable[int], *more: object) -> list[Fact]:
    return [(name, "at most", limit, *more) for limit in limits if amount <= limit]


def of_table(options: Options) -> list[Fact]:
    return [
        *_at_most("players", options.players, range(2, 7)),
        *_at_most("players", options.players, (2, 4), "with", options.edition),
        ("edition", options.edition),
        ("side", options.side),
        ("expert", options.expert),
    ]


def of_moment(situation: Situation) -> list[Fact]:
    """What decides how much everything else counts."""
    rescue, assimilation = situation.rescue_left, situation.assimilation_left
    return [
        *_at_most("rescue", rescue, (1, 2, 3, 4, 6, 8, 11)),
        *_at_most("assimilation", assimilation, (1, 2, 3, 4, 6)),
        *_at_most("rounds", min(rescue, USUAL_PACE * assimilation), (2, 4, 7)),
        ("artemia", situation.options.side.frees_artemia(rescue)),
        ("marker", situation.marker),
        ("stage", situation.stage, "plays", situation.hunt_plays_left),
        *(("with", card) for card in situation.in_force),
    ]


def of_board(situation: Situation) -> list[Fact]:
    """What belongs to no single Hunted."""
    rescue, assimilation, stage = situation.rescue_left, situation.assimilation_left, situation.stage
    return [
        ("always",),
        *[("rescue",)] * rescue,
        *[("assimilation",)] * assimilation,
        *_at_most("rescue", rescue, range(1, 13)),
        *_at_most("assimilation", assimilation, range(1, 7)),
        *_at_most("rescue", rescue, range(1, 13), "with", situation.options.side),
        ("marker", situation.marker),
        ("stage", stage),
        ("stage", stage, "plays", situation.hunt_plays_left),
        *_at_most("hunt cards", situation.hunt_count, range(3)),
        *(("in force", card) for card in situation.in_force),
        *_of_hunt_cards(situation),
    ]


def _of_hunt_cards(situation: Situation) -> Iterator[Fact]:
    plays = situation.hunt_plays_left
    if situation.hunt_cards is None:
        # A Creature that has played no card by the time it aims probably holds a better one for later.
        yield "hunt cards unseen", situation.stage, plays
    for card in situation.hunt_cards or ():
        yield "hunt card", card
        if plays and _FIRST_PHASE_LEFT[situation.stage] <= (card.phase or Phase.END):
            yield "hunt card", card, "to play", situation.stage is Stage.AIMING


def of_hunted(one: Inventory) -> list[Fact]:
    size, pile, ready = len(one.hand), len(one.owned) - len(one.hand), one.ready
    facts: list[Fact] = [
        *_at_most("will", one.will, (1, 2)),
        *_at_most("hand", size, range(7)),
        *_at_most("hand", size, range(4), "with will", one.will, "ready", ready),
        *_at_most("pile", pile, (0, 1, 3), "with ready", ready),
        *[("survival card",)] * one.card_count,
        *_at_most("survival cards", one.card_count, range(3), "with any"),
        *(("owns", place) for place in sorted(one.owned - FIRST_HAND)),
    ]
    for place in sorted(one.hand):
        facts += (("holds", place), ("holds", place, "with few", size < 3, "pile", pile > 1))
    if one.cards is None:
        # Good cards are kept for longest, so an unseen one is better than one that is newly drawn.
        facts += [("unseen card", one.has_played)] * one.card_count
    for card in one.cards or ():
        facts += (("card", card), ("card", card, "with few", size < 3, "last will", one.will == 1))
    if one.lays_two:
        facts += (("two", one.lays_two), *_at_most("hand", size, (1, 2, 3), "two", one.lays_two, ready))
    if one.has_played:
        facts += (("cannot play", "with", card) for card in one.cards or ())
    if one.barred:
        facts += (("not on", place) for place in sorted(one.barred))
        facts += _at_most("open", len(one.hiding), range(4), "ready", ready)
    if ready:
        facts += (("ready",), *_at_most("hiding", len(one.hiding), range(1, 6), one.lays_two is not None))
        if one.hiding and one.lays_two is not Place.RIVER:
            # In twelfths, the chance that an even guess finds them.
            facts += [("exposed", one.named)] * (12 // len(one.hiding))
    return facts


def of_team(situation: Situation) -> list[Fact]:
    """How exposed those who have laid are, taken together. The River's two cards escape a single token."""
    exposed = [
        one for one in situation.hunted if one.ready and one.hiding and one.lays_two is not Place.RIVER
    ]
    if not exposed:
        return []
    empty: dict[Place, float] = {}
    for one in exposed:
        for place in one.hiding:
            empty[place] = empty.get(place, 1.0) * (1 - 1 / len(one.hiding))
    facts = _at_most("eighths empty", round(8 * min(empty.values())), range(8), "with the best guess")
    facts += (("somebody on", "with", place) for place in (Place.BEACH, Place.WRECK) if place in empty)
    if situation.in_force:
        openings = {
            "artemia": situation.options.side.frees_artemia(situation.rescue_left),
            "marker": situation.marker and Place.BEACH in empty,
            "wreck": Place.WRECK in empty,
            "good guess": min(empty.values()) < 0.5,
            "few cards": any(len(one.hand) < 3 for one in exposed),
            **{f"will {will}": any(one.will == will for one in exposed) for will in (1, 2)},
        }
        facts += (
            ("in force", card, "with", name)
            for card in situation.in_force
            for name in openings
            if openings[name]
        )
    return facts
