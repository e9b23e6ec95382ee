"""Where the Creature puts its tokens."""

from collections.abc import Sequence
from random import Random

from game import hazards
from game.actions import Action
from game.ai.decisions.patterns import hunted_habit
from game.ai.decisions.reasons import share_of
from game.ai.decisions.style import Style
from game.ai.forecasts.harm import Harm
from game.ai.forecasts.payoffs import Forecast
from game.ai.hints import Hint, Reason
from game.ai.judge import Judge
from game.ai.mixing import softmax
from game.cards import Card
from game.cards.modifiers import in_force
from game.places import ADJACENT, PLACES, Place, Places, Token
from game.state import filled
from game.views import View

CARD_TEMPERATURE = 0.04
"""How much extra harm from a card makes a place e times as likely."""
SURPRISE_TEMPERATURE = 0.03
"""The same for tokens that the Hunted cannot have planned for, which need little mixing."""
ALREADY_COVERED = 0.3
"""The share of its harm that a token still does on a place where another is."""


def covered(action: Action) -> Places:
    return tuple(place for place in (action.place, action.other) if place)


def place_token(judge: Judge, style: Style, offered: Sequence[Action], rng: Random) -> Hint:
    view, token, forecast = judge.view, filled(offered[0].token), style.forecast(judge)
    harm = Harm(forecast, view.played, view.possible_places)
    useful = [action for action in offered if any(_acts(view, harm, token, at) for at in covered(action))]
    options = useful or offered
    worth = harm_by_place(view, harm, token, counts_on_cards=style.counts_on_cards)
    weights = weights_of(view, forecast, options, worth)
    action = style.pick(options, weights, rng)
    if not useful:
        return Hint(action, Reason.NOTHING_BETTER)
    share, (place, *second) = share_of(action, options, weights), covered(action)
    if not second and forecast.by_habit and (habit := hunted_habit(judge, forecast, place)):
        return Hint(action, Reason.AGAINST_HABIT, habit=habit, share=share)
    return Hint(action, Reason.LIKELY_THERE, round(100 * harm.presence(*covered(action))), share=share)


def harm_by_place(view: View, harm: Harm, token: Token, *, counts_on_cards: bool) -> dict[Place, float]:
    placed = view.draft or view.tokens
    worth = {
        place: harm.of(token, place) * (ALREADY_COVERED if set(placed.at(place)) - {token} else 1.0)
        for place in PLACES
    }
    held = {*view.cards, *(view.hunt_discards[-1:] if any(card.rules.copies for card in view.cards) else ())}
    if counts_on_cards and token is Token.CREATURE and view.hunt_plays_left and Card.DETOUR in held:
        # It can then also catch a Hunted from next door, so the best place is one with busy neighbours.
        step = harm.worths.catch
        for place in PLACES:
            next_door = harm.presence(place, *ADJACENT[place]) - harm.presence(place)
            worth[place] += step * next_door + harm.will_of_a_catch(place) * harm.presence(*ADJACENT[place])
    return worth


def weights_of(
    view: View, forecast: Forecast, options: Sequence[Action], worth: dict[Place, float]
) -> list[float]:
    """The solver's mix, leaning to where this round's cards add harm. Other tokens go by their harm alone."""
    token, placed = filled(options[0].token), view.draft or view.tokens
    spots = [covered(action) for action in options]
    if token is not Token.TARGET and all(len(spot) == 1 for spot in spots):
        planned, unaided = forecast.creature if token is Token.CREATURE else forecast.second, Harm(forecast)
        leans = softmax([worth[place] - unaided.of(token, place) for (place,) in spots], CARD_TEMPERATURE)
        mixed = [
            planned[place - 1] * lean * (token is Token.CREATURE or place not in placed.creature)
            for (place,), lean in zip(spots, leans, strict=True)
        ]
        if sum(mixed) > 0.01:
            return mixed
    return softmax([sum(worth[place] for place in spot) for spot in spots], SURPRISE_TEMPERATURE)


def _acts(view: View, harm: Harm, token: Token, place: Place) -> bool:
    """Whether the token could do anything on this place that the tokens already there do not."""
    modifiers, visitors = in_force(view.played), harm.visitors[place]
    if token is Token.CREATURE or not visitors:
        return bool(visitors)
    others = hazards.Position(view.draft or view.tokens, view.played).with_token(token)
    catching = place in hazards.creature_places(others)
    usable = not (catching or place in others.tokens.artemia or place in hazards.ineffective(others))
    if token is Token.ARTEMIA:
        return usable or modifiers.artemia_will > 0 or any(view.of(seat).hand_size for _, seat, _ in visitors)
    return (
        (modifiers.target_catches and not catching)
        or (modifiers.target_disables and usable)
        or any(harm.under_target(prospect) for _, _, prospect in visitors)
    )
