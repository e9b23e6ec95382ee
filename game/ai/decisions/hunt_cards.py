"""When the Creature plays which Hunt card, and on whom."""

from game.actions import Action, Verb
from game.ai.decisions.hunt_worth import (
    AVERAGE_HARM,
    HUNT_WORTH,
    blocking,
    effect_of,
    expected_harm,
    harm_on_the_board,
    holding_rescue,
)
from game.ai.decisions.style import Style
from game.ai.forecasts.harm import Harm
from game.ai.hints import Hint, Rated, Reason
from game.ai.values.board import board_of, outcome
from game.ai.values.judge import SHARED, Judge
from game.cards import Card, Phase
from game.options import CREATURE
from game.places import Places, Token
from game.prompts import Prompt
from game.state import filled


def play_or_pass(judge: Judge, style: Style, prompt: Prompt) -> Hint | None:
    """The offered card to play now, unless the round's plays are better spent later or not at all.

    It then passes, or returns None if the prompt is not one that can be passed.
    """
    offered = {action.card: action for action in prompt.options if action.verb is Verb.PLAY}
    if not offered:
        return None
    view = judge.view
    weighs = style.weighs_cards and view.phase < Phase.RECKONING
    harm = Harm(judge, style.forecast(judge)) if weighs else None
    ranked = []
    for card in view.cards:
        effect = effect_of(judge, card)
        if effect is None or not (card in offered or (effect.phase or 0) > view.phase):
            continue
        if view.phase is Phase.RECKONING and effect.phase is Phase.RECKONING:
            gain = harm_on_the_board(judge, effect)
        elif harm:
            gain = expected_harm(harm, effect)
        elif effect.rules.lasting.holds_rescue and style.weighs_cards:
            gain = holding_rescue(judge)
        else:
            gain = _by_rank(judge, effect)
        # The hand is refilled every round, so a card costs only as far as it is better than its replacement.
        cost = style.patience * judge.horizon * (HUNT_WORTH[effect].usual - AVERAGE_HARM)
        if gain > 0:
            ranked.append((round(cost - gain, 9), card, effect, gain))
    chosen = sorted(ranked)[: view.hunt_plays_left]
    for regret, card, effect, gain in chosen:
        if card in offered and (regret < 0 or view.phase is Phase.END):
            hurts_most = all(gain >= other for _, one, _, other in ranked if one in offered)
            return Hint(offered[card], _reason(effect, hurts_most))
    for action in prompt.options:
        if action.verb in (Verb.READY, Verb.PASS):
            kept = next((card for _, card, _, _ in chosen), next(iter(offered)))
            return Hint(action, Reason.SAVE_CARD, card=kept)
    return None


def _reason(effect: Card, hurts_most: bool) -> Reason:
    lasting = effect.rules.lasting
    if lasting.holds_rescue or set(SHARED) & set(lasting.disables):
        return Reason.SLOW_RESCUE
    if lasting.next_hunt_cards:
        return Reason.PREPARE
    return Reason.HURTS_MOST if hurts_most else Reason.BEST_ON_OFFER


def _by_rank(judge: Judge, effect: Card) -> float:
    redundant = effect.token is Token.ARTEMIA and judge.view.artemia_free
    return HUNT_WORTH[effect].usual * (0.5 if redundant else 1.0)


def force_field(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    harm = Harm(judge, style.forecast(judge))
    useful = [action for action in prompt.options if any(harm.visitors[place] for place in covered(action))]
    return [
        (blocking(harm, covered(action)), Hint(action, Reason.HURTS_MOST))
        for action in useful or prompt.options
    ]


def covered(action: Action) -> Places:
    return tuple(place for place in (action.place, action.other) if place)


def name_hunted(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    harm, naming = Harm(judge, style.forecast(judge)), filled(HUNT_WORTH[filled(prompt.card)].naming)
    return [
        (naming(harm, judge.inventories[filled(action.target)]), Hint(action, Reason.HURTS_MOST))
        for action in prompt.options
    ]


def name_place(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    board, card = board_of(judge), filled(prompt.card)
    return [
        (-outcome(judge, board.with_card(card, CREATURE, action.place)), Hint(action, Reason.HURTS_MOST))
        for action in prompt.options
        if action.place
    ]
