"""The effects that places, cards and tokens are made of. Each does as much as it can (ruling 1)."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.actions import Action, Verb
from game.cards import Cards
from game.cards.modifiers import in_force
from game.chance import shuffled
from game.events import Cause, Happened, audience_of
from game.journal import forced, tell, tell_the_rest, tell_veiled
from game.options import CREATURE, MAX_WILL, Team
from game.places import ADJACENT, STARTING_PLACES, Place, Places, Visit
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Step, T, Task, Why, filled


class Victory(Exception):
    """A track has arrived, which ends the game even in mid-effect."""

    def __init__(self, team: Team) -> None:
        self.team = team


def without(items: tuple[T, ...], gone: Iterable[T]) -> tuple[T, ...]:
    rest = list(items)
    for item in gone:
        rest.remove(item)
    return tuple(rest)


def joined(places: Places, more: Places) -> Places:
    return tuple(sorted(places + more))


def each_place(seat: Seat, verb: Verb, places: Iterable[Place]) -> list[Action]:
    return [Action(seat.number, verb, place) for place in places]


# The tracks


def move_rescue(game: Game, seat: Seat | None, why: Why) -> None:
    game.rescue_left -= 1
    tell(game, Happened.RESCUE_MOVED, seat, why, left=game.rescue_left)
    if not game.rescue_left:
        raise Victory(Team.HUNTED)


def move_assimilation(game: Game, seat: Seat | None, why: Why) -> None:
    game.assimilation_left -= 1
    tell(game, Happened.ASSIMILATION_MOVED, seat, why, left=game.assimilation_left)
    if not game.assimilation_left:
        raise Victory(Team.CREATURE)


def place_marker(game: Game, seat: Seat, why: Why) -> None:
    game.marker = True
    tell(game, Happened.MARKER_PLACED, seat, why)


def remove_marker(game: Game, seat: Seat, why: Why) -> None:
    game.marker = False
    tell(game, Happened.MARKER_REMOVED, seat, why)
    move_rescue(game, seat, why)


# Will


def lose_will(game: Game, seat: Seat, why: Why) -> None:
    if seat.will:
        seat.will -= 1
        tell(game, Happened.WILL_LOST, seat, why, count=1, left=seat.will)


def can_heal(seat: Seat) -> bool:
    return 0 < seat.will < MAX_WILL


def heal(game: Game, seat: Seat, healer: Seat, why: Why) -> None:
    seat.will += 1
    tell(game, Happened.WILL_GAINED, seat, why, count=1, left=seat.will, by=healer.number)


def recover(game: Game, seat: Seat, kind: Happened, will: int) -> None:
    """Start afresh after a collapse or Giving Up."""
    owned = seat.owned
    seat.hand = STARTING_PLACES if game.rules.collapse_loses_places else owned
    lost = without(owned, seat.hand)
    game.reserve = joined(game.reserve, lost)
    seat.will, seat.discards = will, ()
    seat.visits = tuple(replace(visit, returned=True) for visit in seat.visits)
    tell(game, kind, seat, places=lost, left=will)


# Place cards


def take_back(game: Game, seat: Seat, places: Places, why: Why) -> None:
    if places:
        seat.discards, seat.hand = without(seat.discards, places), joined(seat.hand, places)
        tell_veiled(game, Happened.TOOK_BACK, seat, why, places)


def discard(game: Game, seat: Seat, places: Places, why: Why) -> None:
    if places:
        seat.hand, seat.discards = without(seat.hand, places), joined(seat.discards, places)
        tell_veiled(game, Happened.DISCARDED, seat, why, places)


def choose_to_take_back(game: Game, seat: Seat, count: int, why: Why) -> None:
    if len(seat.discards) <= count:
        with forced(game, seat):
            take_back(game, seat, seat.discards, why)
    elif count:
        seat.ask(Question(Ask.TAKE_BACK, why, count))


def choose_to_discard(game: Game, seat: Seat, count: int, why: Why) -> None:
    if len(seat.hand) <= count:
        with forced(game, seat):
            discard(game, seat, seat.hand, why)
    elif count:
        seat.ask(Question(Ask.DISCARD, why, count))


def _take_back_one(game: Game, seat: Seat, question: Question, action: Action) -> None:
    take_back(game, seat, (filled(action.place),), question.why)
    choose_to_take_back(game, seat, question.left - 1, question.why)


def discard_one(game: Game, seat: Seat, question: Question, action: Action) -> None:
    discard(game, seat, (filled(action.place),), question.why)
    choose_to_discard(game, seat, question.left - 1, question.why)


def discards_from_hand(game: Game, seat: Seat, question: Question) -> list[Action]:
    return each_place(seat, Verb.DISCARD, seat.hand)


# Visits


def change_visit(seat: Seat, card: Place, **changes: Place | bool) -> None:
    seat.visits = tuple(replace(visit, **changes) if visit.card == card else visit for visit in seat.visits)


def return_played(game: Game, seat: Seat, card: Place, why: Why) -> None:
    change_visit(seat, card, returned=True)
    seat.hand = joined(seat.hand, (card,))
    tell(game, Happened.CARD_RETURNED, seat, why, place=card)


def _visit_moves(game: Game, seat: Seat, question: Question) -> list[Action]:
    movable: list[Visit] = [visit for hunted in game.hunted if not hunted.finished for visit in hunted.visits]
    return [
        Action(seat.number, Verb.MOVE_VISIT, place, other=visit.card, target=visit.seat)
        for visit in movable
        for place in ADJACENT[visit.place]
    ]


def _move_visit(game: Game, seat: Seat, question: Question, action: Action) -> None:
    moved = game.seats[filled(action.target)]
    visit, place = moved.visit(action.other), filled(action.place)
    change_visit(moved, visit.card, place=place)
    tell(game, Happened.VISIT_MOVED, moved, question.why, place=place, places=(visit.place,), by=seat.number)
    if question.why.cause is Cause.POWER:
        if moved is seat:
            # A Hunted who moves their own visit resolves the new place too (ruling 16).
            change_visit(moved, visit.card, resolved=False)
        # The move may give someone a reason to react (ruling 12).
        game.do_next(Step(Task.REACTIONS))


# Hunt and Survival cards


def can_draw_survival(game: Game) -> bool:
    return bool(game.survival_deck or game.survival_discards) and not in_force(game.played).no_survival_cards


def draw(game: Game, seat: Seat, count: int, why: Why) -> Cards:
    """Take cards off the seat's deck; where they go is up to the caller."""
    hunt = seat.number == CREATURE
    deck = game.hunt_deck if hunt else game.survival_deck
    discards = game.hunt_discards if hunt else game.survival_discards
    if len(deck) < count and discards:
        deck, discards = deck + shuffled(game, discards), ()
        tell(game, Happened.RESHUFFLED, seat)
    drawn, deck = deck[:count], deck[count:]
    if hunt:
        game.hunt_deck, game.hunt_discards = deck, discards
    else:
        game.survival_deck, game.survival_discards = deck, discards
    if drawn:
        tell(game, Happened.DREW, seat, why, cards=drawn, count=len(drawn), audience=audience_of(seat.number))
        tell_the_rest(game)
    return drawn


def discard_survival(game: Game, seat: Seat, cards: Cards, why: Why) -> None:
    """Put cards that have left the hand, or never reached it, on the Survival discards."""
    if cards:
        game.survival_discards += cards
        tell(game, Happened.SURVIVAL_DISCARDED, seat, why, cards=cards)


HANDLERS = {
    Ask.TAKE_BACK: Handler(
        lambda _, seat, __: each_place(seat, Verb.TAKE_BACK, seat.discards), _take_back_one
    ),
    Ask.DISCARD: Handler(discards_from_hand, discard_one),
    Ask.MOVE_VISIT: Handler(_visit_moves, _move_visit),
}
