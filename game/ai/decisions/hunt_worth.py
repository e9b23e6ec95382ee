"""What each Hunt card is worth to the Creature.

A card's token and lasting effects are weighed from its declaration. Its entry at the end of this file gives
its usual worth, and says how to weigh anything else that it does.
"""

from collections.abc import Callable
from math import prod, sqrt
from operator import mul

from msgspec import Struct

from game.ai.forecasts.harm import Harm
from game.ai.values.board import Board, board_of, ending, outcome
from game.ai.values.judge import Inventory, Judge
from game.ai.values.race import WON_AT_THE_END
from game.cards import Card, Phase, Played
from game.hazards import catch_cost
from game.options import CREATURE
from game.places import ADJACENT, PAIRS, PLACES, Place, Places, Token
from game.prompts import Ask

WILL_WORTH = 0.4
"""Roughly what one Will is worth."""


class HuntWorth(Struct, frozen=True):
    usual: float
    """The harm that it usually does, in steps of Assimilation."""
    expected: Callable[[Harm], float] | None = None
    """The harm to expect from playing it, before the reveal."""
    naming: Callable[[Harm, Inventory], float] | None = None
    """For a card that names a Hunted: the harm of naming this one."""
    beside_creature: Callable[[Harm, Place], float] | None = None
    """For a card played after the reveal: the harm to expect of it with the Creature token on this place."""
    boards: Callable[[Board], list[Board]] | None = None
    """For a card that changes the board after the reveal: each board that it could make."""


def effect_of(judge: Judge, card: Card) -> Card | None:
    """The card itself, or the card that it would copy, if there is one."""
    if not card.rules.copies:
        return card
    return next((top for top in judge.view.hunt_discards[-1:] if top in HUNT_WORTH), None)


def harm_on_the_board(judge: Judge, card: Card) -> float:
    """The most harm that the card can do once the Place cards are face up."""
    board, choices = board_of(judge), HUNT_WORTH[card].boards
    boards = choices(board) if choices else [board.with_card(card, CREATURE, v.place) for v in board.visits]
    now = outcome(judge, board)
    return round(now - min((outcome(judge, after) for after in boards), default=now), 9)


def expected_harm(harm: Harm, card: Card) -> float:
    """What the card adds to this round's harm, on the forecast."""
    worth = HUNT_WORTH[card]
    gain = _of_token(harm, card) + _of_modifiers(harm, card)
    if worth.naming:
        gain += max(worth.naming(harm, inventory) for inventory in harm.judge.inventories.values())
    if worth.beside_creature:
        # The Creature will lean towards the place where the card does most. The gain is then halved,
        # because such a card can as well wait for a later round.
        gains = [worth.beside_creature(harm, place) for place in PLACES]
        gain += (sum(map(mul, harm.forecast.creature, gains)) + max(gains)) / 4
    return gain + (worth.expected(harm) if worth.expected else 0.0)


def holding_rescue(judge: Judge) -> float:
    """The harm of stopping Rescue's end-of-round move, which is the whole game if that move would win it."""
    saves_the_game = judge.view.rescue_left == 1 or ending(judge, board_of(judge)) == WON_AT_THE_END
    return WON_AT_THE_END if saves_the_game else min(judge.step, 1.5)


def _hunting(harm: Harm) -> list[tuple[Place, float]]:
    """Each place, with the chance that the Creature token goes there."""
    return list(zip(PLACES, harm.forecast.creature, strict=True))


def _of_token(harm: Harm, card: Card) -> float:
    view, token = harm.judge.view, card.token
    if token is None or Ask.FORCE_FIELD in card.rules.questions:
        return 0.0

    def reach(played: tuple[Played, ...]) -> float:
        """The token's best harm, on places that the Creature token is not already covering."""
        worth = {place: harm.of(token, place, played) * (1 - chance) for place, chance in _hunting(harm)}
        granted = [one.effect.rules for one in played if one.effect.token is token]
        wide = any(rules.covers > 1 and rules.phase is Phase.HUNTING for rules in granted)
        return max(worth[a] + worth[b] for a, b in PAIRS) if wide else max(worth.values())

    held = any(one.effect.token is token for one in view.played)
    held |= token is Token.ARTEMIA and view.artemia_free
    return reach((*view.played, Played(CREATURE, card, card))) - (reach(view.played) if held else 0.0)


def _of_modifiers(harm: Harm, card: Card) -> float:
    """The harm of the card's lasting effects, leaving out those that work through its own token."""
    judge, view, lasting = harm.judge, harm.judge.view, card.rules.lasting

    def denying(*places: Place) -> float:
        return sum(harm.denying(place) * (1 - y) for place, y in _hunting(harm) if place in places)

    gain = denying(*lasting.disables) + lasting.next_hunt_cards * AVERAGE_HARM * judge.horizon
    after = (*view.played, Played(CREATURE, card, card))
    if lasting.catch_will or lasting.catch_assimilation:
        gain += sum(y * (harm.catching(p, after) - harm.catching(p, view.played)) for p, y in _hunting(harm))
    if lasting.artemia_will and view.artemia_free and card.token is not Token.ARTEMIA:
        gain += max(harm.of(Token.ARTEMIA, p, after) - harm.of(Token.ARTEMIA, p, view.played) for p in PLACES)
    if lasting.no_survival_cards:
        gain += 0.05 * sum(hunted.survival_size > 0 for hunted in view.hunted)
    if lasting.one_card_back:
        gain += 0.5 * denying(Place.JUNGLE, Place.SWAMP, *[Place.LAIR] * judge.rules.lair_takes_back_pile)
    if lasting.disables_named:
        gain += denying(*PLACES) / sqrt(len(view.hunted))
    return gain + lasting.holds_rescue * holding_rescue(judge)


def with_held_cards(harm: Harm, place: Place) -> float:
    """What a card that is still in hand could add after the reveal, with the Creature token on this place."""
    view = harm.judge.view
    effects = [effect_of(harm.judge, card) for card in view.cards if view.hunt_plays_left]
    later = [HUNT_WORTH[effect].beside_creature for effect in effects if effect]
    return max((gain(harm, place) for gain in later if gain), default=0.0)


def _pulling_in(harm: Harm, place: Place) -> float:
    """The harm of moving a Hunted to the Creature's place from an adjacent one."""
    forecast = harm.forecast

    def anybody(*places: Place) -> float:
        return 1 - prod(
            1 - sum(x for x, own in zip(mix, explorer.places, strict=True) if own in places)
            for explorer, mix in zip(forecast.payoffs.explorers, forecast.hunted, strict=True)
        )

    first_catch = anybody(place, *ADJACENT[place]) - anybody(place)
    return first_catch + WILL_WORTH * catch_cost(place) * anybody(*ADJACENT[place])


def _moved_visits(board: Board) -> list[Board]:
    return [board.with_visit(visit.seat, visit.card, place, anew=False) for visit, place in board.moves()]


def _catch_chance(harm: Harm, inventory: Inventory) -> float:
    """The chance of catching one Hunted, with the Creature leaning their way."""
    forecast, index = harm.forecast, inventory.seat - 1
    explorer, mix = forecast.payoffs.explorers[index], forecast.hunted[index]
    usual = sum(x * forecast.creature[place - 1] for x, place in zip(mix, explorer.places, strict=True))
    return 0.0 if explorer.has_river else explorer.visits * (usual + max(mix)) / 2


def _discarding(judge: Judge, inventory: Inventory, count: int) -> float:
    """The harm of making a Hunted discard, while one of their cards is face down."""
    left = inventory.without(*judge.values.best_places(inventory.hand, 1))
    return judge.worth(left) - judge.worth(left, lose=max(0, count))


def _everyone_discarding(harm: Harm) -> float:
    # The 0.1 is for the fewer places that are left to guess among.
    return sum(_discarding(harm.judge, inventory, 1) for inventory in harm.judge.inventories.values()) + 0.1


def _narrowing(harm: Harm, inventory: Inventory) -> float:
    """The harm of narrowing a Hunted's place down to three. If the team gathers, that gives them all away."""
    together, crowd = harm.forecast.together, sqrt(len(harm.judge.inventories))
    return (
        max(0.0, 1 / 3 - 1 / max(1, len(inventory.hand))) * 1.5 * (together * crowd + (1 - together) / crowd)
    )


def _cutting_down(harm: Harm, inventory: Inventory) -> float:
    """The harm of leaving a Hunted two cards in hand, which also shows where they are not."""
    return _discarding(harm.judge, inventory, len(inventory.hand) - 3) + _narrowing(harm, inventory)


def blocking(harm: Harm, pair: Places) -> float:
    """The harm of blocking two places: there are fewer to guess among, and their powers are out of reach."""
    judge = harm.judge
    lost = sum(judge.worth(one) - judge.worth(one.without(*pair)) for one in judge.inventories.values())
    return 0.5 * lost + 0.5 * sum(harm.denying(place) for place in pair)


HUNT_WORTH = {
    Card.DETOUR: HuntWorth(0.75, beside_creature=_pulling_in, boards=_moved_visits),
    Card.STASIS: HuntWorth(0.5),
    Card.CLONE: HuntWorth(0.5),
    Card.VIRUS: HuntWorth(0.35),
    Card.MUTATION: HuntWorth(0.35),
    Card.ANTICIPATION: HuntWorth(0.3, naming=_catch_chance),
    Card.FORBIDDEN_ZONE: HuntWorth(0.3, _everyone_discarding),
    Card.CATACLYSM: HuntWorth(0.3),
    Card.DESPAIR: HuntWorth(0.3),
    Card.PHOBIA: HuntWorth(0.3, naming=_narrowing),
    Card.FORCE_FIELD: HuntWorth(0.25, lambda harm: max(blocking(harm, pair) for pair in PAIRS)),
    Card.MIRAGE: HuntWorth(0.25),
    Card.FIERCENESS: HuntWorth(0.25),
    Card.ASCENDANCY: HuntWorth(0.25, naming=_cutting_down),
    Card.TRACKING: HuntWorth(0.25),
    Card.INTERFERENCE: HuntWorth(0.2),
    Card.SCREAM: HuntWorth(0.2),
    Card.TOXIN: HuntWorth(0.2),
    Card.PERSECUTION: HuntWorth(0.1),
}
"""A card that copies another has no entry: it is worth what the copied card is worth."""
AVERAGE_HARM = sum(worth.usual for worth in HUNT_WORTH.values()) / len(HUNT_WORTH)
