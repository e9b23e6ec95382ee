"""The round as a guessing game: what each place offers each Hunted, free, caught or struck.

It is built from public facts alone, so both sides reason about the same game.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game import engine
from game.actions import Verb
from game.ai.forecasts.worths import SHARED, Worths
from game.ai.judge import Judge
from game.ai.lookahead.imagine import imagine
from game.ai.lookahead.search import Search
from game.ai.memory import this_round
from game.ai.model.network import Model
from game.ai.model.situation import Hand, Inventory, Situation, situation_of
from game.events import Happened
from game.hazards import catch_cost
from game.phases.exploration import playable
from game.places import PLACES, Place, Places, Token
from game.prompts import Ask
from game.state import Game, Question, filled

PerPlace = tuple[float, ...]
"""A number for each place, from the Lair on."""

CHANCE_OF_A_CARD_TOKEN = 0.5
"""How often a Hunt card brings a second token, for as long as the track does not."""
SAVES_A_TEAMMATE = 0.17
"""About how often one particular teammate is the only one to be caught."""
FEW_CARDS = 2
"""A teammate who has more to choose from is expected to lay without Resisting."""


class Prospect(Struct, frozen=True):
    """A Hunted's worth at the end of the round, after one place."""

    place: Place
    free: float
    """The worth if no token is there, leaving out the powers that only one Hunted can use."""
    idle: float
    """The worth if the place is ineffective."""
    caught: float
    struck: float
    inventory: Inventory
    """What the Hunted has left with this card laid."""


class Explorer(Struct, frozen=True):
    """One Hunted, about to lay a card."""

    seat: int
    prospects: tuple[Prospect, ...]
    copies: PerPlace
    """What the Lair adds with the Creature on each place."""
    has_river: bool
    """Lays two cards for the River, and so will step around the Creature."""
    visits: int
    owned: Hand

    @property
    def places(self) -> Places:
        return tuple(prospect.place for prospect in self.prospects)


class Payoffs(Struct, frozen=True, cache_hash=True):
    explorers: tuple[Explorer, ...]
    shared: PerPlace
    """What the first Hunted to use a place gains for all."""
    second_token: float
    """The chance that the Creature has a second token."""
    worths: Worths


class Forecast(Struct, frozen=True):
    """The chances that a player gives to everyone's choices, its own included."""

    payoffs: Payoffs
    hunted: tuple[tuple[float, ...], ...]
    """For each explorer, the chance of each of its prospects."""
    creature: PerPlace
    second: PerPlace
    """Where a second token goes, if there is one."""
    by_habit: bool = False
    """It rests mostly on a habit of the other side."""
    spread: PerPlace = (1.0,) * len(PLACES)
    """Scales the chance that anybody is on a place. It is below 1 where the Hunted arrive together."""
    together: float = 0.0
    """The chance that the Hunted gather on one place."""


Mixes = Sequence[Sequence[float]]
"""For each explorer, the chance of each of its prospects."""


class Stakes(Struct, frozen=True):
    """What Hunted who choose independently can expect of a round."""

    gain: float
    """Their worth if no token finds anybody."""
    creature: list[float]
    """What the Creature token would take from that, on each place."""
    second: list[float]
    """The same for the Artemia token."""
    presence: list[float]
    """The chance that anybody is on each place."""


def stakes(payoffs: Payoffs, mixes: Mixes) -> Stakes:
    gain, first, second = 0.0, [0.0] * len(PLACES), [0.0] * len(PLACES)
    empty, uncaught = [1.0] * len(PLACES), [1.0] * len(PLACES)
    for explorer, mix in zip(payoffs.explorers, mixes, strict=True):
        for prospect, share in zip(explorer.prospects, mix, strict=True):
            if not share:
                continue
            at, chance = prospect.place - 1, min(1.0, share * explorer.visits)
            gain += share * prospect.free
            empty[at] *= 1 - chance
            if not explorer.has_river:
                uncaught[at] *= 1 - chance
                first[at] += chance * (prospect.free - prospect.caught)
                second[at] += chance * (prospect.free - prospect.struck)
            if prospect.place is Place.LAIR:
                first = [taken - chance * copy for taken, copy in zip(first, explorer.copies, strict=True)]
    for at, shared in enumerate(payoffs.shared):
        gain += shared * (1 - empty[at])
        first[at] += (shared + payoffs.worths.catch) * (1 - uncaught[at])
        second[at] += shared * (1 - uncaught[at])
    return Stakes(gain, first, second, [1 - chance for chance in empty])


def payoffs_of(judge: Judge) -> Payoffs:
    """This round's payoffs, once the others have done with Resisting and Giving Up."""
    game = imagine(judge.view)
    for seat in range(1, len(game.seats)):
        if seat != judge.view.seat:
            game = _made_ready(game, seat, judge.model)
    for event in this_round(judge.view):
        if event.kind is Happened.TOOK_BACK and event.twin:
            # Cards have left a hidden pile, so any of them may have been laid.
            hidden = game.seats[filled(event.seat)]
            hidden.hand, hidden.discards = hidden.hand + hidden.discards, ()
    game.tokens = replace(game.tokens, creature=())
    now = situation_of(game, {})
    hunted = tuple(
        Inventory(one.will, one.hand, one.owned, one.lays_two, one.card_count) for one in now.hunted
    )
    # The cards that the Hunted can plan for are those of Exploration.
    early = tuple(card for card in now.in_force if card.rules.lasting.no_survival_cards)
    tracks = now.rescue_left, now.assimilation_left
    return payoffs_in(Situation(now.options, *tracks, now.marker, hunted, now.blocked, early), judge.model)


def _made_ready(game: Game, seat: int, model: Model) -> Game:
    """The game after this Hunted has done what is best before laying."""
    while not game.seats[seat].ready and len(playable(game, game.seats[seat])) <= FEW_CARDS:
        for one in game.seats:
            one.question = Question(Ask.EXPLORE) if one.number == seat else None
        moves = {one.verb: one for one in engine.options_of(game, game.seats[seat]) if not one.card}
        lines = [Search(model, seat, ()).line(game, action) for action in moves.values()]
        best = max(lines, key=lambda line: round(line.chance, 9))
        if best.action.verb is Verb.LAY or best.end.winner:
            break
        game = best.end
        game.seats[seat].ready = False
    return game


@lru_cache(maxsize=64)
def payoffs_in(situation: Situation, model: Model) -> Payoffs:
    worths = Worths(model, situation)
    explorers = tuple(_explorer(worths, seat, one) for seat, one in enumerate(situation.hunted, 1))
    shared = []
    for place in PLACES:
        # Whoever uses a shared power forgoes taking a card back.
        forgone = [p.free - p.idle for e in explorers for p in e.prospects if p.place is place]
        gain = worths.shared[place] - sum(forgone) / len(forgone) if forgone and place in SHARED else 0.0
        shared.append(max(0.0, gain))
    certain = situation.options.side.frees_artemia(situation.rescue_left)
    certain |= any(card.token is Token.ARTEMIA for card in situation.in_force)
    return Payoffs(explorers, tuple(shared), 1.0 if certain else CHANCE_OF_A_CARD_TOKEN, worths)


def _explorer(worths: Worths, seat: int, hunted: Inventory) -> Explorer:
    blocked = worths.situation.blocked
    places = sorted(hunted.hand.difference(blocked) or hunted.owned.difference(blocked))
    prospects = []
    copies = (0.0,) * len(PLACES)
    for place in places:
        left = Inventory(hunted.will, hunted.hand - {place}, hunted.owned, None, hunted.card_count)
        idle, struck = worths.of(left), worths.of(left, lose=1)
        free = max(idle, worths.taking_back(left, place, 1))
        if place not in SHARED:
            free = max(free, worths.using(left, place, place))
        if place is Place.ARTEFACT and worths.rules.artefact_moves and left.hand:
            # It can also move a teammate whose turn is still to come out from under the Creature.
            free += worths.catch * SAVES_A_TEAMMATE * min(2, len(worths.rested) - seat)
        prospects.append(Prospect(place, free, idle, worths.of(left, will=-catch_cost(place)), struck, left))
        if place is Place.LAIR:
            copies = tuple(
                max(0.0, worths.using(left, place, power) - free)
                if power is not Place.ARTEFACT or worths.rules.artefact_moves
                else 0.0
                for power in PLACES
            )
    has_river = hunted.lays_two is Place.RIVER and len(places) > 1
    visits = 2 if hunted.lays_two is Place.ARTEFACT and len(places) > 1 else 1
    return Explorer(seat, tuple(prospects), copies, has_river, visits, hunted.owned)
