"""The guided first game: which idea to explain, at the moment when it first matters."""

from collections.abc import Callable

from game import CREATURE, HUNT_CARDS, SURVIVAL_CARDS, Ask, Card, Happened, Prompt, Token, Verb, View

AT_ONCE = 2

Matters = Callable[[View, Prompt], bool]


def _lately(kind: Happened) -> Matters:
    return lambda view, _: any(event.kind is kind and event.round >= view.round - 1 for event in view.journal)


def _played(deck: tuple[Card, ...]) -> Matters:
    return lambda view, _: any(
        event.kind is Happened.CARD_PLAYED and event.card in deck and event.round >= view.round - 1
        for event in view.journal
    )


def _offers(prompt: Prompt, verb: Verb) -> bool:
    return any(option.verb is verb for option in prompt.options)


def _near_the_end(view: View, _: Prompt) -> bool:
    return min(view.rescue_left, view.assimilation_left) <= 2


# Most urgent first: the question at hand, then what has just happened, then what is coming.
_HUNTED: dict[str, Matters] = {
    "hunted_goal": lambda view, prompt: True,
    "hide": lambda view, prompt: prompt.kind is Ask.EXPLORE,
    "visit": lambda view, prompt: prompt.kind is Ask.VISIT,
    "resist": lambda view, prompt: _offers(prompt, Verb.RESIST) and len(view.hand) <= 2,
    "give_up": lambda view, prompt: (
        _offers(prompt, Verb.GIVE_UP) and view.of(prompt.seat).will == 1 < view.assimilation_left
    ),
    "survival_card": lambda view, prompt: _offers(prompt, Verb.PLAY),
    "caught": _lately(Happened.CAUGHT),
    "collapsed": _lately(Happened.COLLAPSED),
    "discards": lambda view, prompt: prompt.kind is Ask.EXPLORE and view.of(prompt.seat).pile_size > 0,
    "hunt_card_met": _played(HUNT_CARDS),
    "artemia_met": lambda view, prompt: view.artemia_free or bool(view.tokens.artemia),
    "marker": lambda view, prompt: prompt.kind is Ask.EXPLORE and view.marker,
    "last_stretch": _near_the_end,
}
_CREATURE: dict[str, Matters] = {
    "creature_goal": lambda view, prompt: True,
    "hunt": lambda view, prompt: prompt.token is Token.CREATURE,
    "hunt_card": lambda view, prompt: prompt.kind is Ask.PLACE_TOKEN and _offers(prompt, Verb.PLAY),
    "target": lambda view, prompt: prompt.token is Token.TARGET,
    "artemia": lambda view, prompt: prompt.token is Token.ARTEMIA,
    "read_discards": lambda view, prompt: prompt.token is Token.CREATURE and bool(view.of(1).discards),
    "catch": _lately(Happened.CAUGHT),
    "broke_them": _lately(Happened.COLLAPSED),
    "they_resist": _lately(Happened.RESISTED),
    "survival_card_met": _played(SURVIVAL_CARDS),
    "guard_beach": lambda view, prompt: prompt.token is Token.CREATURE and view.marker,
    "last_stretch": _near_the_end,
}


def due(view: View, taught: tuple[str, ...]) -> tuple[str, ...]:
    """The lessons to show now. One counts as taught when the player next acts, so it needs a question."""
    prompt = view.prompt
    if prompt is None or not prompt.awaited:
        return ()
    lessons = _CREATURE if view.seat == CREATURE else _HUNTED
    return tuple(name for name, matters in lessons.items() if name not in taught and matters(view, prompt))[
        :AT_ONCE
    ]
