"""Phase 3: the reveal, the reactions and the five steps.

Nothing records a position in the steps. Each time, `reckon` looks for the first thing that is still due,
so a moved token or visit needs no bookkeeping (R14).
"""

from game import effects
from game.cards import Card, Phase, hunt, playing
from game.events import Cause, Happened
from game.hazards import is_caught, is_struck
from game.journal import tell
from game.options import MAX_WILL
from game.phases import visits
from game.places import Place, Token, Visit
from game.prompts import Ask
from game.state import LAST_STEP, Game, Seat, Step, Why, by_card

EXPERT_WILL = 2


def reveal(game: Game, step: Step) -> None:
    game.phase = Phase.RECKONING
    for seat in game.hunted:
        # Sorted, because the order of laying was never public.
        places, seat.laid = tuple(sorted(seat.laid)), ()
        seat.visits = tuple(Visit(seat.number, place, place) for place in places)
        tell(game, Happened.REVEALED, seat, places=places)


def reactions(game: Game) -> bool:
    return playing.hold_window(game, Ask.REACTIONS, game.seats)


def reckon(game: Game, step: Step) -> None:
    unfinished = [seat for seat in game.hunted if not seat.finished]
    if unfinished:
        game.do_next(step)
        advance(game, unfinished[:1] if game.rules.hunted_by_hunted else unfinished)
    else:
        game.phase = Phase.END


def advance(game: Game, seats: list[Seat]) -> None:
    """Take Hunted who go through the steps together as far as the next question."""
    if not seats[0].reckoned and (
        any(_free_visit(game, seat) for seat in seats) or any(_target_visit(game, seat) for seat in seats)
    ):
        return
    for seat in seats:
        if seat.reckoned < 3:
            _artemia(game, seat)
            if seat.question:
                return
    for seat in seats:
        _creature(game, seat)
    _collapse(game, seats)


def _free_visit(game: Game, seat: Seat) -> bool:
    """Step 1. Says whether anything was due."""
    if due := visits.open_visits(game, seat, under_target=False):
        visits.begin_next(game, seat, due)
    return bool(due)


def _target_visit(game: Game, seat: Seat) -> bool:
    """Step 2. Says whether anything was due."""
    for visit in seat.visits:
        # Step by step, only unresolved visits go through steps 1 and 2 again (R14).
        if visit.place in game.tokens.target and (game.rules.hunted_by_hunted or not visit.resolved):
            for card in game.played_by(game.creature):
                if card in (Card.SCREAM, Card.TOXIN) and card not in seat.suffered:
                    hunt.suffer(game, seat, card, visit.place)
                    return True
    if due := visits.open_visits(game, seat, under_target=True):
        visits.begin_next(game, seat, due)
    return bool(due)


def _artemia(game: Game, seat: Seat) -> None:
    """Step 3."""
    seat.reckoned = 3
    struck = [visit for visit in seat.visits if is_struck(game, seat, visit.place)]
    for visit in struck:
        tell(game, Happened.STRUCK, seat, place=visit.place, token=Token.ARTEMIA)
        if game.in_effect(Card.MUTATION):
            effects.lose_will(game, seat, by_card(Card.MUTATION))
    if struck:
        effects.choose_to_discard(game, seat, len(struck), Why(Cause.ARTEMIA))


def _creature(game: Game, seat: Seat) -> None:
    """Step 4."""
    seat.reckoned = 4
    caught = [visit for visit in seat.visits if is_caught(game, seat, visit.place)]
    if not caught:
        return
    first = not any(visit.caught for hunted in game.hunted for visit in hunted.visits)
    for visit in caught:
        effects.change_visit(seat, visit.card, caught=True)
        token = Token.CREATURE if visit.place in game.tokens.creature else Token.TARGET
        tell(game, Happened.CAUGHT, seat, place=visit.place, token=token)
        effects.lose_will(game, seat, Why(Cause.CAUGHT))
        if visit.place is Place.LAIR:
            effects.lose_will(game, seat, Why(Cause.LAIR))
    if game.in_effect(Card.FIERCENESS):
        effects.lose_will(game, seat, by_card(Card.FIERCENESS))
    if first:
        effects.move_assimilation(game, seat, Why(Cause.CAUGHT))
    if hunt.is_anticipated(game, seat):
        effects.move_assimilation(game, seat, by_card(Card.ANTICIPATION))


def _collapse(game: Game, seats: list[Seat]) -> None:
    """Step 5."""
    fallen = [seat for seat in seats if not seat.will]
    for seat in seats:
        seat.reckoned = LAST_STEP
    for seat in fallen:
        effects.recover(game, seat, Happened.COLLAPSED, EXPERT_WILL if game.options.expert else MAX_WILL)
        if game.rules.each_collapse_counts:
            effects.move_assimilation(game, seat, Why(Cause.COLLAPSE))
    if fallen and not game.rules.each_collapse_counts:
        effects.move_assimilation(game, fallen[0] if len(fallen) == 1 else None, Why(Cause.COLLAPSE))
