"""Phase 1: the Hunted lay their cards while the Creature gets ready, all at the same time."""

from game import effects
from game.actions import Action, Refusal, Verb
from game.cards import Phase, playing
from game.cards.modifiers import in_force
from game.events import Cause, Happened
from game.journal import forced, tell
from game.options import CREATURE, MAX_WILL
from game.places import Place, Places
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Step, Task, Why, filled

MAX_RESISTS = 2
LAYING = (Ask.EXPLORE, Ask.SECOND_CARD, Ask.LAID)

ROUND = tuple(
    Step(task)
    for task in (
        *(Task.EXPLORE, Task.BEGIN_HUNT),
        *(Task.PLACE_TOKENS, Task.VORTEX_WINDOW, Task.AFTER_VORTEX, Task.PLACE_TOKENS, Task.RIVER),
        *(Task.REVEAL, Task.REACTIONS, Task.RECKON),
        *(Task.END_WINDOW, Task.END_ROUND),
    )
)


def begin_round(game: Game) -> None:
    game.phase, game.agenda = Phase.EXPLORATION, ROUND
    game.exploration += 1
    tell(game, Happened.ROUND_BEGAN)


def explore(game: Game) -> bool:
    """Bring everyone's question up to date, and say whether anyone is still awaited (ruling 5)."""
    creature = game.creature
    if creature.question is None or creature.question.kind is Ask.PREPARE:
        if creature.ready or not playing.may_play(game, creature):
            creature.ready, creature.question = True, None
        elif creature.question is None:
            creature.ask(Question(Ask.PREPARE))
    for seat in game.hunted:
        if seat.question is None or seat.question.kind in LAYING:
            _ask_hunted(game, seat)
    if not all(seat.ready for seat in game.seats):
        return True
    for seat in game.hunted:
        seat.question = None
    return False


def _ask_hunted(game: Game, seat: Seat) -> None:
    kind = Ask.LAID if seat.ready else Ask.SECOND_CARD if seat.laid else Ask.EXPLORE
    if kind is Ask.EXPLORE and _can_only_give_up(game, seat):
        seat.question = None
        with forced(game, seat):
            _give_up(game, seat)
    if seat.question is None or seat.question.kind is not kind:
        left = 2 if seat.lays_two and kind is Ask.EXPLORE else 1
        seat.ask(Question(kind, Why(power=seat.lays_two), left))


def _can_only_give_up(game: Game, seat: Seat) -> bool:
    """Whether the engine gives up for a Hunted who has no other move (rulings 4 and 8).

    At `strict` pace it does not if that would show what they hold, or what a hidden pile holds.
    """
    if playable(game, seat) or _can_resist(seat):
        return False
    if game.strict:
        return not playing.may_play(game, seat) and not (game.blocked and in_force(game.played).piles_hidden)
    return not playing.plays(game, seat, Phase.EXPLORATION)


def must_lay_two(game: Game, seat: Seat) -> bool:
    return seat.lays_two is not None and not game.rules.second_card_optional


def playable(game: Game, seat: Seat) -> Places:
    places = tuple([place for place in seat.hand if place not in game.blocked]) if game.blocked else seat.hand
    return () if must_lay_two(game, seat) and len(places) + len(seat.laid) < 2 else places


def _can_resist(seat: Seat) -> bool:
    return seat.will > 1 and bool(seat.discards) and seat.resisted < MAX_RESISTS


def _give_up(game: Game, seat: Seat) -> None:
    effects.recover(game, seat, Happened.GAVE_UP, MAX_WILL)
    effects.move_assimilation(game, seat, Why(Cause.GIVE_UP))


def why_not_lay(game: Game, seat: Seat, place: Place) -> Refusal | None:
    """What keeps a place from being part of a seat's choice, even after picking a card up."""
    if seat.number == CREATURE:
        return Refusal.CREATURE_LAYS_NO_CARDS
    if game.phase is not Phase.EXPLORATION:
        return Refusal.NOT_EXPLORATION
    if filled(seat.question).kind not in LAYING:
        return Refusal.OTHER_QUESTION
    if place in game.blocked:
        return Refusal.FORCE_FIELD
    if place in seat.discards:
        return Refusal.DISCARDED
    if place not in seat.owned:
        return Refusal.NOT_OWNED
    return None if place in seat.laid or place in playable(game, seat) else Refusal.TOO_FEW_CARDS


def _first_options(game: Game, seat: Seat, question: Question) -> list[Action]:
    actions = effects.each_place(seat, Verb.LAY, playable(game, seat)) + playing.plays(
        game, seat, Phase.EXPLORATION
    )
    if _can_resist(seat):
        actions.append(Action(seat.number, Verb.RESIST))
    if seat.will < MAX_WILL or seat.discards:
        actions.append(Action(seat.number, Verb.GIVE_UP))
    return actions


def _pick_ups(game: Game, seat: Seat, question: Question) -> list[Action]:
    return effects.each_place(seat, Verb.PICK_UP, seat.laid)


def _second_options(game: Game, seat: Seat, question: Question) -> list[Action]:
    done = [] if must_lay_two(game, seat) else [Action(seat.number, Verb.READY)]
    return effects.each_place(seat, Verb.LAY, playable(game, seat)) + done + _pick_ups(game, seat, question)


def _creature_options(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(CREATURE, Verb.READY), *playing.plays(game, seat, Phase.EXPLORATION)]


def _answer(game: Game, seat: Seat, question: Question, action: Action) -> None:
    match action.verb:
        case Verb.LAY:
            place = (filled(action.place),)
            seat.hand, seat.laid = effects.without(seat.hand, place), seat.laid + place
            seat.ready = seat.lays_two is None or len(seat.laid) == 2 or not playable(game, seat)
        case Verb.READY:
            seat.ready = True
        case Verb.PICK_UP:
            place = (filled(action.place),)
            seat.hand, seat.laid = effects.joined(seat.hand, place), effects.without(seat.laid, place)
            seat.ready = False
        case Verb.RESIST:
            seat.resisted += 1
            tell(game, Happened.RESISTED, seat)
            effects.lose_will(game, seat, Why(Cause.RESIST))
            effects.choose_to_take_back(game, seat, 2, Why(Cause.RESIST))
        case Verb.GIVE_UP:
            _give_up(game, seat)
        case _:
            playing.play(game, seat, action)


HANDLERS = {
    Ask.EXPLORE: Handler(_first_options, _answer),
    Ask.SECOND_CARD: Handler(_second_options, _answer),
    Ask.LAID: Handler(_pick_ups, _answer),
    Ask.PREPARE: Handler(_creature_options, _answer),
}
