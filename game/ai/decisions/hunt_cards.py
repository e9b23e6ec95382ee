"""Which Hunt card to play before the tokens are placed, and on whom.

What such a card does turns on where the Hunted are, which the model knows only roughly. So each line is
judged again, by what its tokens and lasting effects would do on the forecast.
"""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from game import hazards
from game.ai.decisions.hunting import CARD_TEMPERATURE
from game.ai.forecasts.harm import Harm
from game.ai.forecasts.payoffs import Forecast
from game.ai.judge import Judge
from game.ai.lookahead.search import Line
from game.ai.mixing import tilted
from game.ai.model.network import dot, log_odds_of, logistic
from game.ai.model.situation import situation_of
from game.cards.modifiers import in_force
from game.options import CREATURE
from game.phases.hunting import unplaced
from game.places import PAIRS, PLACES, Place, Token
from game.state import Game

TRUST_IN_THE_FORECAST = 0.5
"""The rest of the weight stays with the model. Beside played-out rounds, each errs about as much."""
REFILLS = (Place.LAIR, Place.JUNGLE, Place.SWAMP)


def on_the_forecast(judge: Judge, forecast: Forecast, lines: Sequence[Line]) -> list[Line]:
    """The lines in a new order. Their mean chance stays about the same, and their differences change."""
    gains = [_gain(judge, forecast, line.end) for line in lines]
    mean, mean_gain = fmean(line.chance for line in lines), fmean(gains)
    judged = []
    for line, gain in zip(lines, gains, strict=True):
        more = TRUST_IN_THE_FORECAST * (gain - mean_gain) + (1 - TRUST_IN_THE_FORECAST) * (line.chance - mean)
        # In log-odds, so that the result is still a chance.
        shift = max(-3.0, min(3.0, more / (mean * (1 - mean))))
        judged.append(replace(line, chance=logistic(log_odds_of(mean) + shift)))
    return sorted(judged, key=lambda line: -round(line.chance, 9))


def _gain(judge: Judge, forecast: Forecast, game: Game) -> float:
    """The Creature's chance in this game, apart from what all the lines have in common."""
    worths, now = forecast.payoffs.worths, situation_of(game, {CREATURE: judge.view.cards}, aiming=True)
    harm = Harm(forecast, game.played, judge.view.possible_places)
    kept = sum(
        worths.of(replace(one, hand=one.hand.difference(seat.laid), lays_two=None))
        for one, seat in zip(now.hunted, game.hunted, strict=True)
    )
    cards = judge.model.chance(replace(now, hunt_cards=())) - judge.model.chance(now)
    return cards + worths.unit * (_of_the_round(harm, game) - kept)


def _of_the_round(harm: Harm, game: Game) -> float:
    """The harm of all the tokens and lasting effects. The Creature token leans to where the cards help."""
    forecast, unaided = harm.forecast, Harm(harm.forecast)
    catches = [harm.of(Token.CREATURE, place) for place in PLACES]
    gains = [worth - unaided.of(Token.CREATURE, place) for worth, place in zip(catches, PLACES, strict=True)]
    mix = tilted(forecast.creature, gains, CARD_TEMPERATURE)
    total, free = dot(mix, catches), {place: 1 - chance for place, chance in zip(PLACES, mix, strict=True)}
    for token, size in unplaced(game):
        if token is not Token.CREATURE:
            worth = {place: harm.of(token, place) * free[place] for place in PLACES}
            spots = PAIRS if size > 1 else [(place,) for place in PLACES]
            spot = max(spots, key=lambda spot: round(sum(map(worth.__getitem__, spot)), 9))
            total += sum(map(worth.__getitem__, spot))
            free |= dict.fromkeys(spot, 0.0)
    spoilt = dict.fromkeys(REFILLS, 0.5) if in_force(game.played).one_card_back else {}
    spoilt |= dict.fromkeys(hazards.ineffective(game), 1.0)
    return total + sum(share * harm.denying(place) * free[place] for place, share in spoilt.items())
