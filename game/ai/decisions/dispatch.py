"""Answers a prompt: by looking ahead, and then by a draw from the mix if the best move is a guess."""

from collections.abc import Sequence
from random import Random

from game.actions import Action, Verb
from game.ai.decisions import hiding, hunt_cards, hunting
from game.ai.decisions.reasons import explain
from game.ai.decisions.style import Style
from game.ai.hints import Hint, Reason
from game.ai.judge import Judge
from game.ai.lookahead.search import Line, is_a_guess, lines_of
from game.cards import Phase
from game.claims import Claim
from game.options import CREATURE
from game.prompts import Ask
from game.views import View

SMALL_HAND = 3
"""With more Place cards than this, a player who overlooks things never thinks of Resisting or Giving Up."""


def sensible_options(view: View) -> list[Action]:
    """The prompt's options without changes of mind, and without doing less where more is free."""
    options = [action for action in view.prompt.options if not action.undoes] if view.prompt else []
    verbs = {action.verb for action in options}
    if Verb.TAKE_BACK in verbs or (view.prompt and view.prompt.kind is Ask.SECOND_CARD and Verb.LAY in verbs):
        return [action for action in options if action.verb not in (Verb.PASS, Verb.READY)]
    return options


def weigh(judge: Judge, style: Style, options: Sequence[Action]) -> list[Line]:
    """A line for each option, the best first."""
    view = judge.view
    lines = lines_of(view, judge.model, options)
    is_aiming = view.seat == CREATURE and view.phase is Phase.HUNTING and not view.tokens.creature
    if style.aims_cards and is_aiming and len(lines) > 1:
        return hunt_cards.on_the_forecast(judge, style.forecast(judge), lines)
    return lines


def decide(view: View, style: Style, rng: Random, claims: Sequence[Claim] = ()) -> Hint:
    options = sensible_options(view)
    if not options:
        raise ValueError("this seat has nothing to decide")
    if style.overlooks:
        unseen = (
            {Verb.RESIST, Verb.GIVE_UP} if len(set(view.hand) - set(view.blocked)) > SMALL_HAND else set()
        )
        if rng.random() < style.overlooks:
            unseen = {Verb.RESIST, Verb.GIVE_UP, Verb.PLAY}
        options = [action for action in options if action.verb not in unseen] or options
    if len(options) == 1:
        return Hint(options[0], Reason.NOTHING_BETTER)
    judge = Judge(view, style.model(), claims)
    guesses = [action for action in options if is_a_guess(view, action)]
    if guesses != options:
        lines = weigh(judge, style, options)
        line = style.follow(lines, rng)
        if line.action not in guesses:
            return explain(view, line, lines)
    return (hunting.place_token if view.seat == CREATURE else hiding.lay)(judge, style, guesses, rng)
