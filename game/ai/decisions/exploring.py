"""A Hunted's Exploration: whether to Resist, Give Up or play a card, and where to go."""

from math import sqrt
from random import Random

from game.actions import Action, Verb
from game.ai.decisions.reasons import creature_habit, drawn_reason
from game.ai.decisions.style import Style
from game.ai.decisions.survival_cards import SURVIVAL_WORTH, exploration_card
from game.ai.forecasts.equilibrium import linearise
from game.ai.forecasts.payoffs import Forecast
from game.ai.hints import Hint, Rated, Reason, best
from game.ai.memory import FIRST_HAND, Hand
from game.ai.mixing import softmax
from game.ai.values.judge import Judge
from game.cards import Card
from game.options import MAX_WILL
from game.prompts import Prompt
from game.state import filled

ESCAPE_TEMPERATURE = 0.35
"""How much gain from a held escape makes a place e times as likely."""


def explore(judge: Judge, style: Style, prompt: Prompt, rng: Random) -> Hint:
    cards = [exploration_card(judge, style, a) for a in prompt.options if a.verb is Verb.PLAY]
    if cards and best(cards)[0] > 0:
        return best(cards)[1]
    moves = [
        _opening(judge, style, a) for a in prompt.options if a.verb in (Verb.LAY, Verb.RESIST, Verb.GIVE_UP)
    ]
    worth, hint = best(moves)
    if hint.action.verb is Verb.LAY:
        return lay(judge, style, prompt, rng)
    if hint.action.verb is Verb.GIVE_UP and judge.view.assimilation_left == 1:
        # Any card that brings Will or places back beats handing over the game.
        saves = [card for card in cards if SURVIVAL_WORTH[filled(card[1].action.card)].restores]
        return best([(worth, hint), *saves])[1]
    return hint


def _opening(judge: Judge, style: Style, action: Action) -> Rated:
    own, view = judge.own, judge.view
    hand = own.hand.difference(view.blocked)
    if action.verb is Verb.LAY:
        return _laying(judge, own.will, hand, own.owned), Hint(action, Reason.NOTHING_BETTER)
    if action.verb is Verb.RESIST:
        hand = hand.union(judge.values.best_places(own.pile.difference(view.blocked), 2))
        cost = (not hand) + style.reluctance / MAX_WILL
        return _laying(judge, own.will - 1, hand, own.owned) - cost, Hint(action, Reason.REFILL_HAND)
    fresh = FIRST_HAND if judge.rules.collapse_loses_places else own.owned
    cost = 1 + style.reluctance if view.assimilation_left > 1 else 100
    worth = _laying(judge, MAX_WILL, fresh.difference(view.blocked), fresh) - cost
    return worth, Hint(action, Reason.FRESH_START if view.assimilation_left > 1 else Reason.NOTHING_BETTER)


def _laying(judge: Judge, will: int, hand: Hand, owned: Hand) -> float:
    """The worth of laying from this hand. As the future shrinks, this round's risk takes its place."""
    at_stake = 1 / sqrt(len(judge.view.hunted)) + (will == 1 and judge.view.assimilation_left > 1)
    risk = at_stake / max(1, len(hand))
    return judge.horizon * judge.values.ready(will, hand, owned) - (1 - judge.horizon) * risk


def lay(judge: Judge, style: Style, prompt: Prompt, rng: Random) -> Hint:
    options = [action for action in prompt.options if action.verb is Verb.LAY]
    if not options:
        return Hint(next(a for a in prompt.options if not a.undoes), Reason.NOTHING_BETTER)
    forecast = style.forecast(judge)
    index = prompt.seat - 1
    explorer = forecast.payoffs.explorers[index]
    offers = [prospect.free + forecast.payoffs.shared[prospect.place - 1] for prospect in explorer.prospects]
    # The trace added here decides a second card, where the mix has nothing left to say.
    mix = [x + 0.003 * lean for x, lean in zip(forecast.hunted[index], softmax(offers, 0.1), strict=True)]
    escape = _playable_escape(judge) if style.weighs_cards and not explorer.has_river else None
    if escape:
        mix = _with_escape(forecast, index)
    chances = dict(zip(explorer.places, mix, strict=True))
    weights = [chances.get(filled(option.place), 0.0) for option in options]
    action = style.pick(options, weights, rng)
    if len(options) == 1 or action.place is None:
        return Hint(action, Reason.NOTHING_BETTER)
    risk = forecast.creature[action.place - 1]
    if forecast.by_habit and (habit := creature_habit(judge, forecast, action.place)):
        return Hint(action, Reason.AGAINST_HABIT, habit=habit)
    even_guess = 1 / len({place for one in forecast.payoffs.explorers for place in one.places})
    if escape and risk > even_guess:
        return Hint(action, Reason.HAS_ESCAPE, card=escape)
    average = sum(offers) / len(offers)
    if dict(zip(explorer.places, offers, strict=True)).get(action.place, average) > average + 1e-9:
        return Hint(action, Reason.WORTH_THE_RISK, round(100 * risk))
    if max(100 * risk, round(100 * risk)) < 100 * even_guess:
        return Hint(action, Reason.HARD_TO_GUESS, round(100 * risk))
    return Hint(action, drawn_reason(options, weights, action))


def _playable_escape(judge: Judge) -> Card | None:
    view = judge.view
    spent = judge.modifiers.no_survival_cards or any(played.seat == view.seat for played in view.played)
    can_swap = judge.own.pile.difference(view.blocked)
    usable = (card for card in view.cards if can_swap or not SURVIVAL_WORTH[card].needs_a_discard)
    return None if spent else next((card for card in usable if SURVIVAL_WORTH[card].escapes), None)


def _with_escape(forecast: Forecast, index: int) -> list[float]:
    """The mix, leaning towards the well-watched places: with an escape in hand a catch costs only a card."""
    terms = linearise(forecast.payoffs, forecast.hunted, forecast.creature)[0][index]
    leans = softmax([0.6 * forecast.creature[at] * caught for at, _, caught, _ in terms], ESCAPE_TEMPERATURE)
    return [(chance + 1e-3) * lean for chance, lean in zip(forecast.hunted[index], leans, strict=True)]
