"""Where the Creature puts its tokens."""

from collections.abc import Sequence
from random import Random

from game import hazards
from game.actions import Verb
from game.ai.decisions.hunt_cards import covered
from game.ai.decisions.hunt_worth import with_held_cards
from game.ai.decisions.reasons import drawn_reason, hunted_habit
from game.ai.decisions.style import Style
from game.ai.forecasts.harm import Harm
from game.ai.hints import Hint, Reason
from game.ai.mixing import softmax
from game.ai.values.judge import Judge
from game.ai.values.race import race
from game.places import PLACES, Place, Token, Visit
from game.prompts import Prompt

CARD_TEMPERATURE = 0.04
"""How much extra harm from a card makes a place e times as likely."""
SURPRISE_TEMPERATURE = 0.03
"""The same for tokens that the Hunted cannot have planned for, which need little mixing."""
FAIR_CHANCE = 0.1
"""The least chance of finding somebody that a hint gives as its reason."""


def place_token(judge: Judge, style: Style, prompt: Prompt, rng: Random) -> Hint:
    token = prompt.token or Token.CREATURE
    forecast = style.forecast(judge)
    harm = Harm(judge, forecast)
    placed = judge.view.draft or judge.view.tokens
    offered = [action for action in prompt.options if action.verb is Verb.PLACE]
    winning = [action for action in offered if any(_wins(harm, token, place) for place in covered(action))]
    useful = [action for action in offered if any(_acts(harm, token, place) for place in covered(action))]
    options = winning or useful or offered
    # A place that is blocked already has only a little left to lose.
    worth = {
        place: harm.of(token, place, judge.view.played) * (0.3 if set(placed.at(place)) - {token} else 1.0)
        for place in PLACES
    }
    if token is Token.CREATURE and style.weighs_cards:
        worth = {place: worth[place] + with_held_cards(harm, place) for place in PLACES}
    spots = [covered(action) for action in options]
    harms = [sum(worth[place] for place in spot) for spot in spots]
    weights: Sequence[float] = softmax(harms, SURPRISE_TEMPERATURE)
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
    if not useful:
        return Hint(action, Reason.NOTHING_BETTER)
    place, *second = covered(action)
    if not second and forecast.by_habit and (habit := hunted_habit(judge, forecast, place)):
        return Hint(action, Reason.AGAINST_HABIT, habit=habit)
    if not second and harm.presence(place) >= FAIR_CHANCE:
        return Hint(action, Reason.LIKELY_THERE, round(100 * harm.presence(place)))
    if sum(map(worth.__getitem__, covered(action))) >= max(harms) > 0:
        return Hint(action, Reason.HURTS_MOST)
    return Hint(action, drawn_reason(options, weights, action))


def _acts(harm: Harm, token: Token, place: Place) -> bool:
    """Whether the token could do anything on this place that the tokens already there do not."""
    view, modifiers = harm.judge.view, harm.judge.modifiers
    visitors = [view.of(prospect.inventory.seat) for _, prospect in harm.visitors[place]]
    if token is Token.CREATURE or not visitors:
        return bool(visitors)
    others = hazards.Position(view.draft or view.tokens, view.played).with_token(token)
    catching = place in hazards.creature_places(others)
    usable = not (catching or place in others.tokens.artemia or place in hazards.ineffective(others))
    if token is Token.ARTEMIA:
        return usable or modifiers.artemia_will > 0 or any(hunted.hand_size for hunted in visitors)
    return (
        (modifiers.target_catches and not catching)
        or (modifiers.target_disables and usable)
        or any(harm.judge.under_target(p.inventory, view.played) for _, p in harm.visitors[place])
    )


def _wins(harm: Harm, token: Token, place: Place) -> bool:
    """Whether a Hunted can be nowhere else, and catching them there wins the game."""
    judge, view = harm.judge, harm.judge.view
    if not judge.sees_the_end or token not in hazards.creature_tokens(view):
        return False
    cornered = [
        Visit(one.seat, place, place) for one in view.hunted if view.possible_places(one.seat) == (place,)
    ]
    position = hazards.Position(view.draft or view.tokens, view.played)
    return race(view, position, cornered) >= 0 > race(view, position.with_token(token, place), cornered)
