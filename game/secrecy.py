"""Building views. Whatever is not listed here stays secret."""

from msgspec.structs import replace

from game import engine, hazards
from game.cards import playing
from game.cards.modifiers import in_force
from game.events import Event, Happened, audience_of
from game.options import CREATURE
from game.phases import hunting
from game.prompts import Ask
from game.state import Seat, State
from game.views import HuntedView, View


def view(state: State, seat: int | None) -> View:
    """What a seat may know, or the public for None. Raises ValueError for a seat that is not in the game."""
    if seat is not None and not 0 <= seat < len(state.seats):
        raise ValueError(f"there is no seat {seat}")
    own = None if seat is None else state.seats[seat]
    piles_hidden = seat in (None, CREATURE) and in_force(state.played).piles_hidden
    waiting, window = _waiting(state)
    return View(
        seat=seat,
        options=state.options,
        round=state.round,
        phase=state.phase,
        exploration=state.exploration,
        rescue_left=state.rescue_left,
        assimilation_left=state.assimilation_left,
        winner=state.winner,
        artemia_free=hunting.artemia_free(state),
        marker=state.marker,
        reserve=state.reserve,
        tokens=state.tokens,
        hunted=tuple([_open_facts(hunted, piles_hidden) for hunted in state.hunted]),
        played=state.played,
        blocked=state.blocked,
        ineffective=tuple(sorted(hazards.ineffective(state))),
        used=state.used,
        hunt_size=len(state.creature.cards),
        hunt_plays_left=playing.hunt_plays_left(state),
        hunt_deck_size=len(state.hunt_deck),
        survival_deck_size=len(state.survival_deck),
        hunt_discards=state.hunt_discards,
        survival_discards=state.survival_discards,
        waiting=waiting,
        window=window,
        journal=_journal(state, seat),
        prompt=None if seat is None else engine.prompt(state, seat),
        hand=own.hand if own else (),
        laid=own.laid if own else (),
        cards=own.cards if own else (),
        draft=state.draft if seat == CREATURE else None,
    )


def secrets(state: State) -> tuple[Event, ...]:
    """The whole journal of a finished game, with every secret and without the nameless twins."""
    if state.winner is None:
        raise ValueError("secrets are kept until the game is over")
    return tuple(event for event in state.journal if not event.twin)


def _journal(state: State, seat: int | None) -> tuple[Event, ...]:
    """The seat's events. That another seat had no choice is kept from it, unless that seat Gave Up."""
    audience = audience_of(seat)
    return tuple(
        [
            replace(event, forced=False)
            if event.forced and event.seat != seat and event.kind is not Happened.GAVE_UP
            else event
            for event in state.journal
            if event.audience & audience
        ]
    )


def _waiting(state: State) -> tuple[tuple[int, ...], Ask | None]:
    awaited = engine.waiting_for(state)
    question = state.seats[awaited[0]].question if awaited else None
    if question is None or not question.window:
        return awaited, None
    return awaited if state.strict else (), question.kind


def _open_facts(seat: Seat, piles_hidden: bool) -> HuntedView:
    # Of a choice still being made, others learn nothing (ruling 6).
    laid = len(seat.laid) if seat.ready else 0
    return HuntedView(
        seat=seat.number,
        will=seat.will,
        owned=seat.owned,
        discards=None if piles_hidden else seat.discards,
        pile_size=len(seat.discards),
        hand_size=len(seat.hand) + len(seat.laid) - laid,
        laid_size=laid,
        survival_size=len(seat.cards),
        ready=seat.ready,
        resisted=seat.resisted,
        lays_two=seat.lays_two,
        pending=seat.pending,
        visits=seat.visits,
        finished=seat.finished,
    )
