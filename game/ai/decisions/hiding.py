"""Where a Hunted goes."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.actions import Action
from game.ai.decisions.patterns import creature_habit
from game.ai.decisions.reasons import share_of
from game.ai.decisions.style import Style
from game.ai.forecasts.payoffs import Forecast
from game.ai.hints import Hint, Reason
from game.ai.judge import Judge
from game.ai.lookahead.imagine import imagine
from game.ai.lookahead.search import Search
from game.ai.mixing import softmax
from game.cards import Card, Phase
from game.effects import without
from game.events import Happened
from game.phases.exploration import ROUND
from game.places import Place
from game.state import Step, Task, copy, filled

ESCAPE_TEMPERATURE = 0.15
"""How much gain from a held escape makes a place e times as likely."""


class Escape(Struct, frozen=True):
    card: Card
    gain: float
    """What playing it against a catch adds to the chance of winning."""


def lay(judge: Judge, style: Style, options: Sequence[Action], rng: Random) -> Hint:
    forecast = style.forecast(judge)
    escape = held_escape(judge, forecast, options) if style.counts_on_cards else None
    weights = weights_of(forecast, options, escape)
    action = style.pick(options, weights, rng)
    place, share = filled(action.place), share_of(action, options, weights)
    risk = forecast.creature[place - 1]
    if forecast.by_habit and (habit := creature_habit(judge, forecast, place)):
        return Hint(action, Reason.AGAINST_HABIT, habit=habit, share=share)
    if escape and risk > 1 / len(options):
        return Hint(action, Reason.HAS_ESCAPE, round(100 * risk), escape.card, share=share)
    return Hint(action, Reason.HIDE_THERE, round(100 * risk), share=share)


def weights_of(forecast: Forecast, options: Sequence[Action], escape: Escape | None) -> list[float]:
    """The mix over these cards. With an escape it leans towards the well-watched places, which offer more."""
    payoffs, index = forecast.payoffs, options[0].seat - 1
    explorer = payoffs.explorers[index]
    offers = [prospect.free + payoffs.shared[prospect.place - 1] for prospect in explorer.prospects]
    saved = escape.gain / payoffs.worths.unit if escape else 0.0
    leans = softmax([saved * forecast.creature[place - 1] for place in explorer.places], ESCAPE_TEMPERATURE)
    # The trace that is added here decides a second card, where the mix has nothing left to say.
    rated = zip(explorer.places, forecast.hunted[index], softmax(offers, 0.1), leans, strict=True)
    weights = {place: (chance + 0.003 * trace) * lean for place, chance, trace, lean in rated}
    return [weights.get(filled(option.place), 0.0) for option in options]


def held_escape(judge: Judge, forecast: Forecast, options: Sequence[Action]) -> Escape | None:
    """The card that would save this Hunted from a catch, found by playing a catch out with it and without."""
    view, seat = judge.view, options[0].seat
    if forecast.payoffs.explorers[seat - 1].has_river or all(
        c.phase is Phase.EXPLORATION for c in view.cards
    ):
        return None
    place: Place = max((filled(one.place) for one in options), key=lambda one: forecast.creature[one - 1])
    game = imagine(view)
    for one in game.hunted:
        one.hand, one.laid, one.question = tuple(sorted(one.hand + one.laid)), (), None
    own = game.seats[seat]
    own.hand, own.laid = without(own.hand, (place,)), (place,)
    game.phase, game.tokens = Phase.HUNTING, replace(game.tokens, creature=(place,))
    game.agenda = (Step(Task.VORTEX_WINDOW), *ROUND[ROUND.index(Step(Task.REVEAL)) : -1])
    helpless = Search(judge.model, seat, view.cards, plays=False).play_on(copy(game))
    gain = Search(judge.model, seat, view.cards).play_on(game) - helpless
    played = [event.card for event in game.journal if event.kind is Happened.CARD_PLAYED and event.card]
    is_caught = any(event.kind is Happened.CAUGHT for event in game.journal)
    return Escape(played[0], gain) if played and not is_caught else None
