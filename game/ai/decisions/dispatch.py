"""Sends each kind of prompt to the part that answers it."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from game.actions import Verb
from game.ai.decisions import exploring, hunt_cards, hunting, reckoning, survival_cards
from game.ai.decisions.reasons import looks_past_the_end
from game.ai.decisions.style import Style
from game.ai.hints import Hint, Rated, Reason, best
from game.ai.values.judge import Judge
from game.claims import Claim
from game.options import CREATURE
from game.prompts import Ask, Prompt
from game.views import View

NEAR_MISS = 0.25
"""A slip never costs more than this, and so never looks absurd."""

_RATERS: dict[Ask, Callable[[Judge, Style, Prompt], list[Rated]]] = {
    **dict.fromkeys(
        (Ask.VORTEX_WINDOW, Ask.REACTIONS, Ask.DRAWN_REACTION, Ask.END_WINDOW), survival_cards.window
    ),
    **dict.fromkeys((Ask.VISIT, Ask.BORROW_POWER), reckoning.visit),
    **dict.fromkeys((Ask.MOVE_TOKEN, Ask.MOVE_VISIT), reckoning.move),
    **dict.fromkeys((Ask.RIVER, Ask.SWAP), reckoning.before_the_reveal),
    **dict.fromkeys((Ask.SHELTER, Ask.TAKE_BACK, Ask.DOUBLE_BACK, Ask.KEEP_PLACES), reckoning.keep_or_lose),
    **dict.fromkeys((Ask.SCREAM, Ask.TOXIN, Ask.DISCARD, Ask.FORBIDDEN_ZONE), reckoning.keep_or_lose),
    Ask.WHICH_VISIT: reckoning.which_visit,
    Ask.NAME_HUNTED: hunt_cards.name_hunted,
    Ask.NAME_PLACE: hunt_cards.name_place,
    Ask.FORCE_FIELD: hunt_cards.force_field,
}


def decide(view: View, style: Style, rng: Random, claims: Sequence[Claim] = ()) -> Hint:
    prompt = view.prompt
    options = tuple(action for action in prompt.options if not action.undoes) if prompt else ()
    if prompt is None or not options:
        raise ValueError("this seat has nothing to decide")
    if style.slips and rng.random() < style.slips:
        plain = tuple(action for action in options if action.verb not in (Verb.PLAY, Verb.RESIST))
        if any(action.verb is not Verb.GIVE_UP for action in plain):
            options = tuple(action for action in plain if action.verb is not Verb.GIVE_UP)
    if len(options) == 1:
        return Hint(options[0], Reason.NOTHING_BETTER)
    prompt = replace(prompt, options=options)
    judge = Judge(view, style.values(view.options), claims, sees_the_end=style.sees_the_end)
    hint = _answer(judge, style, prompt, rng)
    return Hint(hint.action, Reason.LAST_ROUND) if looks_past_the_end(judge, hint) else hint


def _answer(judge: Judge, style: Style, prompt: Prompt, rng: Random) -> Hint:
    if prompt.kind is Ask.EXPLORE:
        return exploring.explore(judge, style, prompt, rng)
    if prompt.kind is Ask.SECOND_CARD:
        return exploring.lay(judge, style, prompt, rng)
    if prompt.seat == CREATURE:
        if card := hunt_cards.play_or_pass(judge, style, prompt):
            return card
        if prompt.kind is Ask.PLACE_TOKEN:
            return hunting.place_token(judge, style, prompt, rng)
    moves = _RATERS[prompt.kind](judge, style, prompt)
    worth, hint = best(moves)
    if style.slips and rng.random() < style.slips:
        near = [
            move
            for move in moves
            if move[1] is not hint and move[0] > worth - NEAR_MISS
            if move[1].action.verb not in (Verb.PASS, Verb.PLAY)
        ]
        return best(near)[1] if near else hint
    return hint
