"""The lessons of a person's first game: when each is due, and when it counts as read.

Lessons appear in the learner's hand and change nothing that others see. A guided game goes one step
further: it keeps a move off the hand, and out of the computer's reach, until its lesson has been shown.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

import game
from game import CREATURE, MAX_WILL, Action, Ask, Phase, Place, Prompt, Token, Verb, View
from handlers.table.model import Table
from handlers.table.scene import WAIT, acts_as
from handlers.table.seat import Learner
from handlers.table.turns import windows

MOST_AT_ONCE = 2
"""Outside a guided game, in which a move may have to wait for its lesson."""


class Moment(NamedTuple):
    """What a lesson may depend on."""

    view: View
    prompt: Prompt | None
    """The seat's question, open or ahead of its turn."""
    claims: bool = True
    """Whether the table allows claims."""
    plans: tuple[str, ...] = ()
    """What the seat may plan for this round's card windows."""
    slow: bool = False

    def asks(self, *kinds: Ask) -> bool:
        return bool(self.prompt and self.prompt.kind in kinds and not self.prompt.window)

    def offers(self, verb: Verb) -> bool:
        return bool(self.prompt and any(option.verb is verb for option in self.prompt.options))

    def places(self, token: Token) -> bool:
        return bool(self.prompt and self.prompt.kind is Ask.PLACE_TOKEN and self.prompt.token is token)

    @property
    def in_window(self) -> bool:
        return bool(self.prompt and self.prompt.window)


class Lesson(NamedTuple):
    fits: Callable[[Moment], bool] = lambda _: False
    """Whether it may be given now, if no other lesson is."""
    urgent: Callable[[Moment], bool] = lambda _: False
    """Whether it cannot wait, because its idea is at hand."""


def _exploring(now: Moment) -> bool:
    """Whoever plays from the board first sees their hand with a card laid, which they can still change."""
    return now.asks(Ask.EXPLORE, Ask.LAID)


def _hunting(now: Moment) -> bool:
    return now.places(Token.CREATURE)


def _settled_in(now: Moment) -> bool:
    """Whether the player is waiting or at one of the round's main questions, after the first round."""
    main = _exploring(now) or _hunting(now) or now.asks(Ask.VISIT, Ask.PREPARE)
    return now.view.round > 1 and (main or now.prompt is None)


def _concerned(view: View) -> tuple[game.HuntedView, ...]:
    """A Hunted learns from their own lot, and the Creature from that of any Hunted."""
    return tuple(hunted for hunted in view.hunted if view.seat in (CREATURE, hunted.seat))


def _low_on_will(now: Moment) -> bool:
    return any(one.will < MAX_WILL for one in _concerned(now.view)) and (_exploring(now) or _hunting(now))


def _low_on_places(now: Moment) -> bool:
    """With one card after this round, the rules could soon force a Hunted to Resist or Give Up."""
    return any(len(one.owned) - one.pile_size <= 2 for one in _concerned(now.view)) and _settled_in(now)


def _discards_show(now: Moment) -> bool:
    hidden = any(one.effect.rules.lasting.piles_hidden for one in now.view.played)
    return not hidden and any(one.pile_size for one in _concerned(now.view))


def _could_resist(now: Moment) -> bool:
    own = _concerned(now.view)[0]
    return now.offers(Verb.RESIST) or (now.asks(Ask.LAID) and own.pile_size > 0 and own.will > 1)


def _beach_pays(now: Moment) -> bool:
    """Whether the Marker is on, and a Hunted could go and take it off in this round."""
    view = now.view
    if view.seat == CREATURE:
        # Under Smokescreen the Beach may lie in a hidden pile.
        seen = (one.seat for one in view.hunted if one.discards is not None)
        within_reach = any(Place.BEACH in view.possible_places(seat) for seat in seen)
    else:
        within_reach = Place.BEACH in (*view.hand, *view.laid)
    return view.marker and within_reach and Place.BEACH not in (*view.blocked, *view.ineffective)


def _holds_a_card(now: Moment) -> bool:
    return _settled_in(now) and bool(now.view.cards)


def _about_a_card(now: Moment) -> bool:
    return now.in_window or now.asks(Ask.SHELTER, Ask.TOXIN)


def _must_be_quick(now: Moment) -> bool:
    cards = filter(None, (acts_as(now.view, card) for card in now.view.cards))
    reacts = any(card.phase is Phase.RECKONING and not card.rules.borrows for card in cards)
    return reacts and WAIT in now.plans and not now.slow and not now.in_window


def _must_plan(now: Moment) -> bool:
    return WAIT in now.plans and any(card in now.plans for card in now.view.cards) and not now.in_window


_WINDOWS = {"wait_for_me": Lesson(urgent=_must_be_quick), "plan_card": Lesson(urgent=_must_plan)}
_CLAIMS = Lesson(lambda now: _settled_in(now) and now.claims)
_LAST_STRETCH = Lesson(
    lambda now: _settled_in(now) and min(now.view.rescue_left, now.view.assimilation_left) <= 2
)

# In the order of teaching. The names are stored, so they never change.
_HUNTED = {
    "hunted_goal": Lesson(urgent=lambda _: True),
    "hide": Lesson(urgent=_exploring),
    "visit": Lesson(urgent=lambda now: now.asks(Ask.VISIT)),
    **_WINDOWS,
    "collapsed": Lesson(_settled_in, _low_on_will),
    "discards": Lesson(lambda now: _settled_in(now) and _discards_show(now)),
    "resist": Lesson(_could_resist, lambda now: now.offers(Verb.RESIST) and not now.offers(Verb.LAY)),
    "give_up": Lesson(lambda now: now.view.round > 1 and _exploring(now), _low_on_places),
    "survival_card": Lesson(_holds_a_card, _about_a_card),
    "hunt_card_met": Lesson(_settled_in),
    "artemia_met": Lesson(_settled_in, lambda now: now.view.artemia_free and _exploring(now)),
    "claims": _CLAIMS,
    "marker": Lesson(lambda now: _exploring(now) and _beach_pays(now)),
    "last_stretch": _LAST_STRETCH,
}
_CREATURE = {
    "creature_goal": Lesson(urgent=lambda _: True),
    "hunt": Lesson(urgent=_hunting),
    **_WINDOWS,
    "broke_them": Lesson(urgent=_low_on_will),
    "guard_beach": Lesson(urgent=lambda now: _hunting(now) and _beach_pays(now)),
    "hunt_card": Lesson(_holds_a_card, _about_a_card),
    "read_discards": Lesson(lambda now: _hunting(now) and _discards_show(now)),
    "they_resist": Lesson(_settled_in, _low_on_places),
    "survival_card_met": Lesson(_settled_in),
    "claims": _CLAIMS,
    "target": Lesson(urgent=lambda now: now.places(Token.TARGET)),
    "artemia": Lesson(urgent=lambda now: now.places(Token.ARTEMIA)),
    "last_stretch": _LAST_STRETCH,
}
EVERY_LESSON = tuple(_HUNTED | _CREATURE)


def enrol(table: Table, user: int, taught: tuple[str, ...]) -> Table:
    """Give a newcomer the lessons that they have not had at other tables."""
    seat = table.seat_of(user)
    if seat is None or table.players[seat].learner:
        return table
    return table.with_player(seat, learner=Learner(taught))


def stop(table: Table, seat: int) -> Table:
    return table.with_player(seat, learner=Learner(EVERY_LESSON))


def lessons_for(table: Table, seat: int) -> tuple[str, ...]:
    """What the seat's hand explains now."""
    learner, state = table.players[seat].learner, table.begun()
    if learner is None:
        return ()
    view = game.view(state, seat)
    prompt = view.prompt or game.ahead(state, seat, tuple(one.action for one in table.seats[seat].drafts))
    now = Moment(view, prompt, table.settings.claims, windows.choices(table, seat), table.settings.slow)
    lessons = due(now, learner.taught)
    return lessons if table.guided else lessons[:MOST_AT_ONCE]


def due(now: Moment, taught: Collection[str]) -> tuple[str, ...]:
    lessons = _CREATURE if now.view.seat == CREATURE else _HUNTED
    left = [(name, lesson) for name, lesson in lessons.items() if name not in taught]
    urgent = tuple(name for name, lesson in left if lesson.urgent(now))
    return urgent or tuple(name for name, lesson in left if lesson.fits(now))[:1]


def mark_read(table: Table, seat: int, *, on_board: bool = False) -> Table:
    """Before a move: the lessons that the player has had in front of them count as taught.

    A round's first tap on the board only brings up the hand, so its present lessons are still unread.
    """
    learner, in_round = table.players[seat].learner, table.begun().round
    if learner is None:
        return table
    in_sight = lessons_for(table, seat) if not on_board or learner.round == in_round else ()
    taught = tuple(dict.fromkeys((*learner.taught, *learner.showing, *in_sight)))
    return table.with_player(seat, learner=Learner(taught, in_round))


def mark_shown(table: Table, seat: int) -> Table:
    """After a tap on the board: note the hand's lessons, unless a computer's move is about to change them."""
    learner = table.players[seat].learner
    if learner is None or any(table.players[s].presence != "here" for s in game.waiting_for(table.begun())):
        return table
    return table.with_player(seat, learner=replace(learner, showing=lessons_for(table, seat)))


def has_met(table: Table, lesson: str) -> bool:
    """Whether an idea may come into the game, which only a guided game makes it wait for."""
    return not table.guided or any(one.learner and lesson in one.learner.taught for one in table.players)


def view_of(table: Table, seat: int) -> View:
    """The seat's view, which in a guided game leaves out what has not been explained yet."""
    view = game.view(table.begun(), seat)
    for number, player in enumerate(table.players if table.guided else ()):
        if player.learner:
            return _restricted(view, number, (*player.learner.taught, *lessons_for(table, seat)))
    return view


def holds_back(table: Table, seat: int) -> bool:
    """Whether a guided game is keeping a move or a card from the seat."""
    return table.guided and view_of(table, seat) != game.view(table.begun(), seat)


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
