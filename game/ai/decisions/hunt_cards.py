"""When the Creature plays which Hunt card, and on whom."""

from math import sqrt

from game.actions import Action, Verb
from game.ai.decisions.style import Style
from game.ai.forecasts.harm import Harm
from game.ai.forecasts.payoffs import Forecast
from game.ai.hints import Hint, Rated, Reason
from game.ai.values.board import board_of, outcome
from game.ai.values.judge import Holding, Judge
from game.cards import Card, Phase
from game.places import ADJACENT, PAIRS, PLACES, Place, Places, Token
from game.prompts import Prompt

USUAL_HARM = {
    Card.DETOUR: 0.55,
    Card.STASIS: 0.5,
    Card.CLONE: 0.5,
    Card.VIRUS: 0.35,
    Card.MUTATION: 0.35,
    Card.ANTICIPATION: 0.3,
    Card.FORBIDDEN_ZONE: 0.3,
    Card.CATACLYSM: 0.3,
    Card.DESPAIR: 0.3,
    Card.PHOBIA: 0.3,
    Card.FORCE_FIELD: 0.25,
    Card.MIRAGE: 0.25,
    Card.FIERCENESS: 0.25,
    Card.ASCENDANCY: 0.25,
    Card.TRACKING: 0.25,
    Card.INTERFERENCE: 0.2,
    Card.SCREAM: 0.2,
    Card.TOXIN: 0.2,
    Card.PERSECUTION: 0.1,
}
"""A rough ranking, in steps of Assimilation."""
AVERAGE_HARM = sum(USUAL_HARM.values()) / len(USUAL_HARM)


def effect_of(judge: Judge, card: Card | None) -> Card | None:
    if card is not Card.FLASHBACK:
        return card
    copied = judge.view.hunt_discards[-1:]
    return copied[0] if copied and copied[0] in USUAL_HARM else None


def card_to_play(judge: Judge, style: Style, prompt: Prompt) -> Hint | None:
    """The offered card to play now, unless the round's plays are better spent later or not at all."""
    offered = {action.card: action for action in prompt.options if action.verb is Verb.PLAY}
    if not offered:
        return None
    view = judge.view
    forecast = style.forecast(judge) if style.weighs_cards and view.phase < Phase.RECKONING else None
    harm = Harm(judge, forecast) if forecast else None
    ranked = []
    for card in view.cards:
        effect = effect_of(judge, card)
        if effect is None or not (card in offered or (effect.phase or 0) > view.phase):
            continue
        if view.phase is Phase.RECKONING and effect.phase is Phase.RECKONING:
            gain = _reaction(judge, effect)
        elif effect is Card.STASIS and style.weighs_cards:
            gain = min(judge.step, 1.5)
        elif forecast and harm:
            gain = _expected(judge, effect, forecast, harm)
        else:
            gain = _by_rank(judge, effect)
        # The hand is refilled every round, so a card costs only as far as it is better than its replacement.
        cost = style.patience * judge.horizon * (USUAL_HARM[effect] - AVERAGE_HARM)
        if gain > 0:
            ranked.append((round(cost - gain, 9), card, effect))
    for regret, card, effect in sorted(ranked)[: view.hunt_plays_left]:
        if card in offered and (regret < 0 or view.phase is Phase.END):
            return Hint(offered[card], _reason(effect))
    return None


def _reason(effect: Card) -> Reason:
    if effect in (Card.STASIS, Card.INTERFERENCE):
        return Reason.SLOW_RESCUE
    return Reason.PREPARE if effect is Card.TRACKING else Reason.HURTS_MOST


def _by_rank(judge: Judge, effect: Card) -> float:
    redundant = effect.token is Token.ARTEMIA and judge.view.artemia_free
    return USUAL_HARM[effect] * (0.5 if redundant else 1.0)


def _reaction(judge: Judge, effect: Card) -> float:
    board = board_of(judge)
    now = outcome(judge, board)
    if effect is Card.DETOUR:
        boards = [board.with_visit(v.seat, v.card, place, anew=False) for v, place in board.moves()]
    else:
        boards = [board.with_ineffective(visit.place) for visit in board.visits]
    return round(now - min((outcome(judge, after) for after in boards), default=now), 9)


def _expected(judge: Judge, effect: Card, forecast: Forecast, harm: Harm) -> float:
    """What the card adds to this round's harm, on the forecast."""
    view, before = judge.view, judge.effects
    after = before | {effect}
    holdings = judge.holdings.values()
    hunting = list(zip(PLACES, forecast.creature, strict=True))

    def reach(token: Token, effects: frozenset[Card]) -> float:
        """The token's best harm, on places that the Creature token is not already covering."""
        worth = {place: harm.of(token, place, effects) * (1 - chance) for place, chance in hunting}
        wide = Card.VIRUS if token is Token.ARTEMIA else Card.MIRAGE
        return max(worth[a] + worth[b] for a, b in PAIRS) if wide in effects else max(worth.values())

    gain = 0.0
    if effect.token and effect is not Card.FORCE_FIELD:
        held = any(card.token is effect.token for card in before)
        held |= effect.token is Token.ARTEMIA and view.artemia_free
        gain = reach(effect.token, after) - (reach(effect.token, before) if held else 0.0)
    match effect:
        case Card.DESPAIR:
            gain += 0.05 * sum(hunted.survival_size > 0 for hunted in view.hunted)
        case Card.PHOBIA:
            gain += max(_exposure(judge, holding) for holding in holdings)
        case Card.FORCE_FIELD:
            gain = max(_blocking(judge, harm, pair) for pair in PAIRS)
        case Card.ANTICIPATION:
            gain = max(_findable(forecast, holding.seat) for holding in holdings)
        case Card.ASCENDANCY:
            gain = max(_stripping(judge, holding, len(holding.hand) - 3) for holding in holdings)
        case Card.FORBIDDEN_ZONE:
            # Each card discarded is also one place fewer to guess among.
            gain = sum(_stripping(judge, holding, 1) for holding in holdings) + 0.1
        case Card.FIERCENESS:
            gain = sum(
                y * (harm.catching(place, after) - harm.catching(place, before)) for place, y in hunting
            )
        case Card.INTERFERENCE:
            gain = sum(harm.denying(p) * (1 - y) for p, y in hunting if p in (Place.BEACH, Place.WRECK))
        case Card.PERSECUTION:
            refills = (Place.JUNGLE, Place.SWAMP, *[Place.LAIR] * judge.rules.lair_takes_back_pile)
            gain = 0.5 * sum(harm.denying(place) * (1 - y) for place, y in hunting if place in refills)
        case Card.CATACLYSM:
            denied = [harm.denying(place) * (1 - y) for place, y in hunting]
            gain = sum(denied) / sqrt(len(view.hunted))
        case Card.DETOUR:
            gain = sum(y * _detour(harm, place) for place, y in hunting)
        case Card.TRACKING:
            gain = AVERAGE_HARM * judge.horizon
    return gain


def _detour(harm: Harm, place: Place) -> float:
    """The harm of pulling a neighbour in under the Creature."""
    nearby = min(1.0, sum(harm.presence(other) for other in ADJACENT[place]))
    return nearby * (1.4 - harm.presence(place))


def _findable(forecast: Forecast, seat: int | None) -> float:
    """The chance of catching one Hunted, with the Creature leaning their way."""
    for explorer, mix in zip(forecast.payoffs.explorers, forecast.hunted, strict=True):
        if explorer.seat == seat and not explorer.has_river:
            usual = sum(x * forecast.creature[p - 1] for x, p in zip(mix, explorer.places, strict=True))
            return explorer.visits * (usual + max(mix)) / 2
    return 0.0


def _stripping(judge: Judge, holding: Holding, count: int) -> float:
    """The harm of making a Hunted discard, while one of their cards is face down."""
    if count <= 0:
        return 0.0
    left = holding.without(*judge.values.best_places(holding.hand, 1))
    return judge.worth(left) - judge.worth(left, lose=count)


def _exposure(judge: Judge, holding: Holding) -> float:
    """The harm of narrowing a Hunted's place down to three."""
    return max(0.0, 1 / 3 - 1 / max(1, len(holding.hand))) * 1.5 / sqrt(len(judge.holdings))


def _blocking(judge: Judge, harm: Harm, pair: Places) -> float:
    """The harm of Force Field: fewer places to guess among, and their powers out of reach."""
    narrowing = sum(
        judge.worth(holding) - judge.worth(holding.without(*pair)) for holding in judge.holdings.values()
    )
    return 0.5 * narrowing + 0.5 * sum(harm.denying(place) for place in pair)


def force_field(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    harm = Harm(judge, style.forecast(judge))
    return [
        (_blocking(judge, harm, covered(action)), Hint(action, Reason.HURTS_MOST))
        for action in prompt.options
    ]


def covered(action: Action) -> Places:
    return tuple(place for place in (action.place, action.other) if place)


def name_hunted(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    forecast = style.forecast(judge)

    def harm(holding: Holding) -> float:
        if prompt.card is Card.ANTICIPATION:
            return _findable(forecast, holding.seat)
        if prompt.card is Card.ASCENDANCY:
            return _stripping(judge, holding, len(holding.hand) - 3)
        return _exposure(judge, holding)

    return [(harm(judge.holdings[a.target]), Hint(a, Reason.HURTS_MOST)) for a in prompt.options if a.target]


def name_place(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    board = board_of(judge)
    return [
        (-outcome(judge, board.with_ineffective(action.place)), Hint(action, Reason.HURTS_MOST))
        for action in prompt.options
        if action.place
    ]
