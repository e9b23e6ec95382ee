"""Ways to spare players taps and waiting. They only plan: `reduce` still takes every action."""

from msgspec.structs import replace

from game import engine
from game.actions import Action, IllegalAction, Refusal, Verb
from game.effects import Victory
from game.events import Happened
from game.options import CREATURE
from game.phases import exploration, reckoning
from game.places import PLACES, Place
from game.prompts import Prompt
from game.secrecy import view
from game.state import LAST_STEP, Game, Seat, State, Task, freeze, thaw
from game.views import View


def lay(state: State, seat: int, place: int) -> tuple[Action, ...]:
    """The actions, in order, that make a Hunted's laid choice include `place`: one tap on the board.

    For a Hunted who is ready, it replaces the older card and they stay ready. Nothing is needed if the
    place is already laid. Raises IllegalAction if it cannot be laid.
    """
    hunted = engine.seat_in_play(state, seat)
    if place not in PLACES:
        raise IllegalAction(Refusal.NOT_AN_OPTION)
    place = Place(place)
    if refusal := exploration.why_not_lay(state, hunted, place):
        raise IllegalAction(refusal)
    if place in hunted.laid:
        return ()
    if not hunted.ready:
        return (Action(seat, Verb.LAY, place),)
    change = (Action(seat, Verb.PICK_UP, hunted.laid[0]), Action(seat, Verb.LAY, place))
    did_without_second = hunted.lays_two and len(hunted.laid) == 1
    return (*change, Action(seat, Verb.READY)) if did_without_second else change


def ahead(state: State, seat: int, draft: tuple[Action, ...] = ()) -> Prompt | None:
    """The prompt that a waiting Hunted would get if their turn in Reckoning came now, after `draft`.

    It has the id that the real prompt will have if nothing intervenes. None if there is nothing more to
    choose, if the draft is no longer legal, or if going on would draw a card or open a window.
    """
    game = _previewed(state, seat, draft)
    return engine.prompt(game, seat) if game else None


def view_ahead(state: State, seat: int, draft: tuple[Action, ...] = ()) -> View | None:
    """The seat's view with the prompt of `ahead`, and with the draft carried out."""
    game = _previewed(state, seat, draft)
    if game is None:
        return None
    asked = engine.prompt(game, seat)
    for other in state.seats:
        if other.number != seat:
            game.seats[other.number].reckoned = other.reckoned
    return replace(view(freeze(game, state.journal), seat), prompt=asked)


def _previewed(state: State, seat: int, draft: tuple[Action, ...]) -> Game | None:
    if state.winner or state.agenda[0].task is not Task.RECKON:
        return None
    if not CREATURE < seat < len(state.seats) or state.seats[seat].question:
        return None
    game = thaw(state)
    game.agenda = ()
    for other in game.seats:
        other.question = None
        if game.rules.hunted_by_hunted and CREATURE < other.number < seat:
            # By then they will be through, and out of the Artefact's reach.
            other.reckoned = LAST_STEP
    try:
        asked = _next_prompt(game, game.seats[seat])
        for action in draft:
            if asked is None or action not in asked.options:
                return None
            engine.answer(game, asked.options[asked.options.index(action)])
            asked = _next_prompt(game, game.seats[seat])
    except Victory:
        return None
    return game if asked else None


def _next_prompt(game: Game, seat: Seat) -> Prompt | None:
    # A step on the emptied agenda is a window; it and a draw both depend on what the seat cannot know.
    while not game.agenda and not any(event.kind is Happened.DREW for event in game.journal):
        if engine.answer_forced(game):
            continue
        if seat.question or seat.finished:
            return engine.prompt(game, seat.number)
        reckoning.advance(game, [seat])
    return None
