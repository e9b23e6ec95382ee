"""Where the Creature puts its tokens."""

from collections.abc import Sequence
from random import Random

from game.actions import Verb
from game.ai.chance import softmax
from game.ai.decisions.hunt_cards import covered
from game.ai.decisions.hunt_worth import with_held_cards
from game.ai.decisions.style import Style
from game.ai.forecasts.harm import Harm
from game.ai.hints import Hint, Reason
from game.ai.values.judge import Judge
from game.places import PLACES, Token
from game.prompts import Prompt

CARD_TEMPERATURE = 0.1
"""How much extra harm from a card makes a place e times as likely."""
SURPRISE_TEMPERATURE = 0.04
"""The same for tokens that the Hunted cannot have planned for, which need little mixing."""


def place_token(judge: Judge, style: Style, prompt: Prompt, rng: Random) -> Hint:
    options = [action for action in prompt.options if action.verb is Verb.PLACE]
    token = prompt.token or Token.CREATURE
    forecast = style.forecast(judge)
    harm = Harm(judge, forecast)
    placed = judge.view.draft or judge.view.tokens
    # A place that is blocked already has only a little left to lose.
    worth = {
        place: harm.of(token, place, judge.view.played) * (0.3 if set(placed.at(place)) - {token} else 1.0)
        for place in PLACES
    }
    if token is Token.CREATURE and style.weighs_cards:
        worth = {place: worth[place] + with_held_cards(harm, place) for place in PLACES}
    spots = [covered(action) for action in options]
    weights: Sequence[float] = softmax(
        [sum(worth[place] for place in spot) for spot in spots], SURPRISE_TEMPERATURE
    )
    if token is not Token.TARGET and all(len(spot) == 1 for spot in spots):
        planned = forecast.creature if token is Token.CREATURE else forecast.second
        unaided = Harm(judge, forecast, informed=False)
        leans = softmax([worth[place] - unaided.of(token, place, ()) for (place,) in spots], CARD_TEMPERATURE)
        mixed = [
            planned[place - 1] * lean * (token is Token.CREATURE or place not in placed.creature)
            for (place,), lean in zip(spots, leans, strict=True)
        ]
        if sum(mixed) > 0.01:
            weights = mixed
    action = style.pick(options, weights, rng)
    chance = min(1.0, sum(harm.presence(place) for place in covered(action)))
    if chance < 0.05:
        return Hint(action, Reason.HURTS_MOST)
    if forecast.by_habit:
        return Hint(action, Reason.AGAINST_HABIT)
    if len(covered(action)) > 1:
        return Hint(action, Reason.HURTS_MOST)
    return Hint(action, Reason.LIKELY_THERE, round(100 * chance))
