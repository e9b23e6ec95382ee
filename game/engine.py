"""The reducer: take one answer, then work through the agenda until someone must choose."""

from collections.abc import Callable

from game import effects
from game.actions import Action, IllegalAction, Refusal, Verb
from game.cards import playing
from game.cards.decks import HUNT_CARDS, SURVIVAL_CARDS
from game.chance import shuffled
from game.events import Cause, Event, Happened
from game.journal import forced, summarise, tell
from game.options import (
    CREATURE,
    HUNT_HAND,
    MAX_HEAD_START,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Edition,
    Options,
    Pace,
    Side,
    Team,
)
from game.phases import exploration, hunting, reckoning, round_end, visits
from game.places import RESERVE_PLACES, STARTING_PLACES, powers
from game.prompts import Ask, Prompt
from game.state import Game, Handler, Question, Seat, State, Step, Task, Why, filled, freeze, thaw

SEED_BYTES = 16

_HANDLERS: dict[Ask, Handler] = {
    **effects.HANDLERS,
    **powers.HANDLERS,
    **playing.HANDLERS,
    **exploration.HANDLERS,
    **hunting.HANDLERS,
    **visits.HANDLERS,
}

# Steps in which seats act at the same time. Each stays on the agenda while it returns True.
_SIMULTANEOUS: dict[Task, Callable[[Game], bool]] = {
    Task.EXPLORE: exploration.explore,
    Task.VORTEX_WINDOW: hunting.vortex_window,
    Task.AFTER_VORTEX: hunting.after_vortex,
    Task.REACTIONS: reckoning.reactions,
    Task.END_WINDOW: round_end.window,
}

# Steps that run once no question is open.
_SEQUENTIAL: dict[Task, Callable[[Game, Step], None]] = {
    Task.BEGIN_HUNT: hunting.begin,
    Task.PLACE_TOKENS: hunting.place_tokens,
    Task.RIVER: hunting.river,
    Task.REVEAL: reckoning.reveal,
    Task.RECKON: reckoning.reckon,
    Task.OFFER_DRAWN: playing.offer_drawn,
    Task.END_ROUND: round_end.end_round,
}

# These are asked only when there is a choice, or to hide that there is none (ruling 4).
_NEVER_FORCED = frozenset({*exploration.HANDLERS, *playing.HANDLERS, *hunting.HANDLERS, Ask.VISIT})


def new_game(
    players: int,
    *,
    seed: int,
    edition: str = Edition.VOYAGE,
    side: str = Side.A,
    expert: bool = False,
    pace: str = Pace.QUICK,
    head_start: int = 0,
) -> State:
    """Deal a game for 2 to 7 players, of whom seat 0 is the Creature. Bad arguments raise ValueError."""
    if type(players) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"players must be {MIN_PLAYERS} to {MAX_PLAYERS}, not {players!r}")
    if type(seed) is not int or not 0 <= seed < 256**SEED_BYTES:
        raise ValueError("seed must be an integer from 0 to 2**128 - 1")
    if type(expert) is not bool:
        raise ValueError(f"expert must be True or False, not {expert!r}")
    if type(head_start) is not int or abs(head_start) > MAX_HEAD_START:
        raise ValueError(f"head_start must be -{MAX_HEAD_START} to {MAX_HEAD_START}, not {head_start!r}")
    options = Options(players, Edition(edition), Side(side), expert, Pace(pace), head_start)
    game = Game(
        options,
        seed.to_bytes(SEED_BYTES, "big"),
        (Seat(CREATURE), *(Seat(number, hand=STARTING_PLACES) for number in range(1, players))),
        options.rescue_start,
        options.assimilation_start,
        tuple(sorted(RESERVE_PLACES * options.edition.rules.reserve_copies[players - 2])),
    )
    game.hunt_deck, game.survival_deck = shuffled(game, HUNT_CARDS), shuffled(game, SURVIVAL_CARDS)
    exploration.begin_round(game)
    for seat in game.seats:
        seat.cards = effects.draw(game, seat, HUNT_HAND if seat.number == CREATURE else 1, Why(Cause.SETUP))
    settle(game)
    return freeze(game, ())


def reduce(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """The state after an action, and the events on the way, secret ones included: see `Event.visible_to`.

    Raises IllegalAction unless the action is among its seat's options.
    """
    options = options_of(state, seat_in_play(state, action.seat))
    if action not in options:
        raise IllegalAction(_refusal(state, action, asked=bool(options)))
    game = thaw(state)
    try:
        # The listed option, since an equal action might hold plain numbers in place of enums.
        answer(game, options[options.index(action)])
        settle(game)
    except effects.Victory as victory:
        _end(game, victory.team)
    return freeze(game, state.journal), game.journal


def waiting_for(state: State) -> tuple[int, ...]:
    """The seats that must still act. In a window this is a secret: show a view's `waiting`."""
    return tuple(
        [seat.number for seat in state.seats if (q := open_question(state, seat)) and q.kind is not Ask.LAID]
    )


def legal_actions(state: State, seat: int) -> tuple[Action, ...]:
    return options_of(state, state.seats[seat]) if 0 <= seat < len(state.seats) else ()


def prompt(state: Game, seat: int) -> Prompt | None:
    """The seat's open prompt, as its view has it."""
    if not 0 <= seat < len(state.seats):
        return None
    asked = state.seats[seat]
    question = open_question(state, asked)
    if question is None:
        return None
    options = tuple(_handler(question).options(state, asked, question))
    return Prompt(
        seat,
        asked.asked,
        question.kind,
        options,
        awaited=question.kind is not Ask.LAID,
        window=question.window,
        cause=question.why.cause,
        card=question.why.card,
        power=question.why.power,
        place=asked.visit(question.played).place if question.played else None,
        played=question.played,
        token=options[0].token if options[0].verb is Verb.PLACE else None,
        left=question.left,
        picked=question.picked,
    )


def open_question(game: Game, seat: Seat) -> Question | None:
    question = seat.question
    return None if question and question.window and playing.is_completing_a_card(game) else question


def seat_in_play(state: State, seat: int) -> Seat:
    if state.winner:
        raise IllegalAction(Refusal.GAME_OVER)
    if not 0 <= seat < len(state.seats):
        raise IllegalAction(Refusal.NO_SUCH_SEAT)
    return state.seats[seat]


def answer(game: Game, action: Action) -> None:
    seat = game.seats[action.seat]
    question, seat.question = seat.question, None
    assert question is not None
    _handler(question).answer(game, seat, question, action)


def answer_forced(game: Game) -> bool:
    """Answer one question that leaves no choice, if there is one (ruling 4)."""
    for seat in game.seats:
        if seat.question and seat.question.kind not in _NEVER_FORCED:
            options = options_of(game, seat)
            if len(options) == 1:
                with forced(game, seat):
                    answer(game, options[0])
                return True
    return False


def settle(game: Game) -> None:
    while game.agenda:
        if answer_forced(game):
            continue
        step = game.agenda[0]
        if hold := _SIMULTANEOUS.get(step.task):
            if hold(game):
                return
            game.agenda = game.agenda[1:]
        elif any([seat.question for seat in game.seats]):  # noqa: C419 (a list is faster at this size)
            return
        else:
            game.agenda = game.agenda[1:]
            _SEQUENTIAL[step.task](game, step)


def _handler(question: Question) -> Handler:
    """The rules of a question: the general ones, or else those that its card declares."""
    return _HANDLERS.get(question.kind) or filled(question.why.card).rules.questions[question.kind]


def options_of(game: Game, seat: Seat) -> tuple[Action, ...]:
    question = open_question(game, seat)
    return tuple(_handler(question).options(game, seat, question)) if question else ()


def _refusal(state: State, action: Action, *, asked: bool) -> Refusal:
    seat = state.seats[action.seat]
    if (
        action.verb == Verb.LAY
        and action.place
        and (why := exploration.why_not_lay(state, seat, action.place))
    ):
        return why
    return Refusal.NOT_AN_OPTION if asked else Refusal.NOT_ASKED


def _end(game: Game, winner: Team) -> None:
    game.winner, game.agenda = winner, ()
    for seat in game.seats:
        seat.question = None
    tell(game, Happened.ROUND_ENDED, summary=summarise(game))
    tell(game, Happened.CREATURE_WON if winner is Team.CREATURE else Happened.HUNTED_WON)
