"""The guided first game, in which ideas come one at a time and each is explained before it can cost.

The rules are the ordinary ones. The guide only keeps a move off the player's panel, and out of the
computer's reach, until the lesson on it has been shown.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

import game
from game import CREATURE, MAX_WILL, Action, Ask, Prompt, Token, Verb, View
from handlers.table.model import Table

Test = Callable[[View, Prompt], bool]


def _never(view: View, prompt: Prompt) -> bool:
    return False


def _always(view: View, prompt: Prompt) -> bool:
    return True


class Lesson(NamedTuple):
    fits: Test = _never
    """Whether it may be given now, if no other lesson is."""
    urgent: Test = _never
    """Whether it cannot wait, because its idea is at hand."""


def _offers(prompt: Prompt, *verbs: Verb) -> bool:
    return any(option.verb in verbs for option in prompt.options)


def _exploring(view: View, prompt: Prompt) -> bool:
    return prompt.kind is Ask.EXPLORE


def _hunting(view: View, prompt: Prompt) -> bool:
    return prompt.kind is Ask.PLACE_TOKEN and prompt.token is Token.CREATURE


def _settled_in(view: View, prompt: Prompt) -> bool:
    """Whether this is one of the round's two main questions, after the first round."""
    main = prompt.kind in (Ask.EXPLORE, Ask.VISIT, Ask.PREPARE) or _hunting(view, prompt)
    return view.round > 1 and main and not prompt.window


def _low_on_will(view: View, prompt: Prompt) -> bool:
    return view.of(1).will < MAX_WILL and (_exploring(view, prompt) or _hunting(view, prompt))


def _low_on_places(view: View, prompt: Prompt) -> bool:
    """With one card after this round, the rules could soon force a Hunted to Resist or Give Up."""
    return len(view.of(1).owned) - view.of(1).pile_size <= 2 and _settled_in(view, prompt)


def _near_the_end(view: View, prompt: Prompt) -> bool:
    return min(view.rescue_left, view.assimilation_left) <= 2 and _settled_in(view, prompt)


def _about_a_card(view: View, prompt: Prompt) -> bool:
    return prompt.window or prompt.kind in (Ask.SHELTER, Ask.TOXIN)


# In the order of teaching. The names are stored with a guided game, so they never change.
_HUNTED = {
    "hunted_goal": Lesson(urgent=_always),
    "hide": Lesson(urgent=_exploring),
    "visit": Lesson(urgent=lambda view, prompt: prompt.kind is Ask.VISIT and not prompt.window),
    "collapsed": Lesson(_settled_in, _low_on_will),
    "discards": Lesson(lambda view, prompt: _settled_in(view, prompt) and view.of(1).pile_size > 0),
    "resist": Lesson(
        lambda view, prompt: _offers(prompt, Verb.RESIST),
        lambda view, prompt: _offers(prompt, Verb.RESIST) and not _offers(prompt, Verb.LAY),
    ),
    "give_up": Lesson(lambda view, prompt: view.round > 1 and _exploring(view, prompt), _low_on_places),
    "survival_card": Lesson(_settled_in, _about_a_card),
    "hunt_card_met": Lesson(_settled_in),
    "artemia_met": Lesson(_settled_in, lambda view, prompt: view.artemia_free and _exploring(view, prompt)),
    "claims": Lesson(_settled_in),
    "marker": Lesson(lambda view, prompt: _exploring(view, prompt) and view.marker),
    "last_stretch": Lesson(_near_the_end),
}
_CREATURE = {
    "creature_goal": Lesson(urgent=_always),
    "hunt": Lesson(urgent=_hunting),
    "broke_them": Lesson(urgent=_low_on_will),
    "guard_beach": Lesson(urgent=lambda view, prompt: _hunting(view, prompt) and view.marker),
    "hunt_card": Lesson(_settled_in, _about_a_card),
    "read_discards": Lesson(lambda view, prompt: _hunting(view, prompt) and bool(view.of(1).discards)),
    "they_resist": Lesson(_settled_in, _low_on_places),
    "survival_card_met": Lesson(_settled_in),
    "claims": Lesson(_settled_in),
    "target": Lesson(
        urgent=lambda _, prompt: prompt.kind is Ask.PLACE_TOKEN and prompt.token is Token.TARGET
    ),
    "artemia": Lesson(urgent=lambda view, prompt: prompt.token is Token.ARTEMIA),
    "last_stretch": Lesson(_near_the_end),
}


def lessons_for(table: Table, seat: int) -> tuple[str, ...]:
    """What the seat's panel explains now. An ordinary game has no lessons."""
    if table.taught is None or table.players[seat].user is None:
        return ()
    return due(game.view(table.begun(), seat), table.taught)


def view_of(table: Table, seat: int) -> View:
    """The seat's view, which in a guided game leaves out what has not been explained yet."""
    view = game.view(table.begun(), seat)
    if table.taught is None:
        return view
    learner = next(number for number, player in enumerate(table.players) if player.user)
    return _restricted(view, learner, (*table.taught, *lessons_for(table, seat)))


def due(view: View, taught: Collection[str]) -> tuple[str, ...]:
    """The lessons to show now. One counts as taught when the player next acts, so it needs a question."""
    prompt = view.prompt
    if prompt is None or not prompt.awaited:
        return ()
    lessons = _CREATURE if view.seat == CREATURE else _HUNTED
    left = [(name, lesson) for name, lesson in lessons.items() if name not in taught]
    urgent = tuple(name for name, lesson in left if lesson.urgent(view, prompt))
    return urgent or tuple(name for name, lesson in left if lesson.fits(view, prompt))[:1]


def _restricted(view: View, learner: int, known: Collection[str]) -> View:
    """A seat's view without the moves, and for the learner the cards, whose lessons are still to come."""
    if view.seat == learner and not {"hunt_card", "survival_card"} & set(known):
        view = replace(view, cards=())
    if view.prompt is None:
        return view
    options = view.prompt.options
    allowed = tuple(option for option in options if all(name in known for name in _needs(option, learner)))
    if all(option.undoes for option in allowed):
        # Only Resisting or Giving Up is left, so holding them back would stop the game.
        allowed = tuple(option for option in options if option.verb is not Verb.PLAY)
    return replace(view, prompt=replace(view.prompt, options=allowed))


def _needs(action: Action, learner: int) -> tuple[str, ...]:
    """The lessons that must come before a move, whether it is the learner's or the computer's."""
    own = action.seat == learner
    if action.verb in (Verb.RESIST, Verb.GIVE_UP):
        return ("resist" if action.verb is Verb.RESIST else "give_up",) if own else ("they_resist",)
    if action.verb is not Verb.PLAY or action.card is None:
        return ()
    if action.seat != CREATURE:
        return ("survival_card",) if own else ("survival_card_met",)
    if own:
        return ("hunt_card",)
    # A Hunt card can take Will, Place cards or a Survival card, and can bring the Artemia token.
    brings_artemia = action.card.token is Token.ARTEMIA or action.card.rules.copies
    basics = ("hunt_card_met", "collapsed", "resist", "give_up", "survival_card")
    return (*basics, "artemia_met") if brings_artemia else basics
