"""A game that the rules can play on, made from a view alone.

Whatever the view hides is filled in the same way every time. An unseen card is a blank that nobody will play,
and the model is told only that it is there.
"""

from itertools import dropwhile

from msgspec.structs import replace

from game.ai.memory import likely_pile, recall, this_round
from game.cards import Card, Cards, Phase
from game.effects import without
from game.events import Cause, Event, Happened
from game.options import CREATURE, Pace
from game.phases.exploration import ROUND
from game.prompts import Ask, Prompt
from game.state import LAST_STEP, Game, Question, Seat, Step, Task, Why
from game.views import HuntedView, View

BLANK_HUNT, BLANK_SURVIVAL = Card.DESPAIR, Card.SMOKESCREEN
"""Both belong to Exploration, so neither opens a window later in the round."""

_WINDOWS = {
    Ask.VORTEX_WINDOW: Task.VORTEX_WINDOW,
    Ask.AFTER_VORTEX: Task.AFTER_VORTEX,
    Ask.REACTIONS: Task.REACTIONS,
}
_PHASES = {
    Phase.EXPLORATION: Task.EXPLORE,
    Phase.HUNTING: Task.PLACE_TOKENS,
    Phase.RECKONING: Task.RECKON,
    Phase.END: Task.END_WINDOW,
}


def known_cards(view: View) -> Cards:
    """The viewer's own cards, and any that it is choosing from."""
    offered = [action.card for action in view.prompt.options if action.card] if view.prompt else []
    return tuple(dict.fromkeys((*view.cards, *offered)))


def has_hidden_cards(view: View) -> bool:
    """Whether the tokens are down, and the round turns on where somebody else has gone."""
    return bool(view.tokens.creature) and any(one.laid_size and one.seat != view.seat for one in view.hunted)


def imagine(view: View, world: int = 0) -> Game:
    """The game as it might be. Each `world` puts the others' face-down cards on other places.

    Only the viewer has a question, and the agenda stops short of the round's last step.
    """
    events = list(this_round(view))
    creature = Seat(CREATURE, _cards(view, CREATURE, view.hunt_size, BLANK_HUNT))
    creature.ready = view.phase is not Phase.EXPLORATION or CREATURE not in view.waiting
    game = Game(
        replace(view.options, pace=Pace.QUICK),
        b"",
        (creature, *(_hunted(view, one, events, world) for one in view.hunted)),
        view.rescue_left,
        view.assimilation_left,
        view.reserve,
        journal=tuple(event for event in events if event.kind is Happened.HAND_SHOWN),
        hunt_deck=(BLANK_HUNT,) * view.hunt_deck_size,
        hunt_discards=view.hunt_discards,
        survival_deck=(BLANK_SURVIVAL,) * view.survival_deck_size,
        survival_discards=view.survival_discards,
        marker=view.marker,
        round=view.round,
        phase=view.phase,
        agenda=_agenda(view),
        played=view.played,
        hunt_limit=view.hunt_plays_left + sum(played.seat == CREATURE for played in view.played),
        tokens=view.tokens,
        draft=view.draft,
        blocked=view.blocked,
        used=view.used,
    )
    if view.prompt:
        game.seats[view.prompt.seat].question = _question(view.prompt)
    return game


def _agenda(view: View) -> tuple[Step, ...]:
    first = _WINDOWS.get(view.prompt.kind) if view.prompt else None
    steps = tuple(dropwhile(lambda step: step.task is not (first or _PHASES[view.phase]), ROUND[:-1]))
    if view.phase is Phase.HUNTING and view.tokens.creature and not first:
        return tuple(step for step in steps[1:] if step.task not in (Task.VORTEX_WINDOW, Task.AFTER_VORTEX))
    return steps


def _question(prompt: Prompt) -> Question:
    drawn = tuple(one.card for one in prompt.options if one.card) if prompt.kind is Ask.SHELTER else ()
    why = Why(prompt.cause, prompt.card, prompt.power)
    return Question(prompt.kind, why, prompt.left, prompt.window, prompt.played, prompt.picked, drawn)


def _cards(view: View, seat: int, count: int, blank: Card) -> Cards:
    own = known_cards(view)[:count] if seat == view.seat else ()
    return own + (blank,) * (count - len(own))


def _hunted(view: View, one: HuntedView, events: list[Event], world: int) -> Seat:
    seat = Seat(
        one.seat,
        _cards(view, one.seat, one.survival_size, BLANK_SURVIVAL),
        ready=one.ready,
        will=one.will,
        visits=one.visits,
        lays_two=one.lays_two,
        pending=one.pending,
        resisted=one.resisted,
    )
    held = without(one.owned, seat.on_table)
    if one.discards is None:
        seat.discards = likely_pile(held, recall(view.options, view.journal).piles[one.seat], one.pile_size)
    else:
        seat.discards = one.discards
    held = without(held, seat.discards)
    if one.seat == view.seat:
        seat.laid = view.laid
    elif one.laid_size:
        possible = view.possible_places(one.seat)
        places = [place for place in held if place in possible] or held
        first = (world + 2 * one.seat) % len(places)
        seat.laid = tuple(dict.fromkeys((*places[first:], *places, *held)))[: one.laid_size]
    seat.hand = without(held, seat.laid)
    own = [event for event in events if event.seat == one.seat]
    seat.suffered = tuple(event.card for event in own if event.kind is Happened.TARGETED and event.card)
    is_struck = any(event.kind is Happened.STRUCK for event in own)
    is_struck |= bool(view.prompt and view.seat == one.seat and view.prompt.cause is Cause.ARTEMIA)
    seat.reckoned = LAST_STEP if one.finished else 3 if is_struck else 0
    return seat
