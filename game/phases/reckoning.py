"""Phase 3: the reveal, the reactions and the five steps.

Nothing records a position in the steps. Each time, `reckon` looks for the first thing that is still due,
so a moved token or visit needs no bookkeeping (ruling 14).
"""

from game import effects
from game.cards import Phase, playing
from game.cards.modifiers import sources
from game.events import Cause, Happened
from game.hazards import catch_losses, is_caught, is_struck
from game.journal import tell
from game.options import MAX_WILL
from game.phases import visits
from game.places import Token, Visit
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
    """Step 1: begin a visit that no token is on. Says whether there was one."""
    if due := visits.open_visits(game, seat, under_target=False):
        visits.begin_next(game, seat, due)
    return bool(due)


def _target_visit(game: Game, seat: Seat) -> bool:
    """Step 2: the Target's cards strike, then a visit under it begins. Says whether anything was due."""
    for visit in seat.visits:
        # In an edition that goes step by step, a resolved visit is past this step (ruling 14).
        if visit.place in game.tokens.target and (game.rules.hunted_by_hunted or not visit.resolved):
            for card in game.played_by(game.creature):
                if card.rules.under_target and card not in seat.suffered:
                    seat.suffered += (card,)
                    tell(game, Happened.TARGETED, seat, by_card(card), place=visit.place)
                    card.rules.under_target(game, seat, by_card(card))
                    return True
    if due := visits.open_visits(game, seat, under_target=True):
        visits.begin_next(game, seat, due)
    return bool(due)


def _artemia(game: Game, seat: Seat) -> None:
    """Step 3: the Artemia token strikes."""
    seat.reckoned = 3
    struck = [visit for visit in seat.visits if is_struck(game, seat.number, visit.place)]
    for visit in struck:
        tell(game, Happened.STRUCK, seat, place=visit.place, token=Token.ARTEMIA)
        for card in sources(game.played, lambda change: change.artemia_will, seat.number):
            effects.lose_will(game, seat, by_card(card))
    if struck:
        effects.choose_to_discard(game, seat, len(struck), Why(Cause.ARTEMIA))


def _creature(game: Game, seat: Seat) -> None:
    """Step 4: the Creature catches. Only the round's first catch moves Assimilation by itself."""
    seat.reckoned = 4
    caught = [visit for visit in seat.visits if is_caught(game, seat.number, visit.place)]
    if not caught:
        return
    first = not any(visit.caught for hunted in game.hunted for visit in hunted.visits)
    for visit in caught:
        effects.change_visit(seat, visit.card, caught=True)
        token = Token.CREATURE if visit.place in game.tokens.creature else Token.TARGET
        tell(game, Happened.CAUGHT, seat, place=visit.place, token=token)
        for cause in catch_losses(visit.place):
            effects.lose_will(game, seat, Why(cause))
    for card in sources(game.played, lambda change: change.catch_will, seat.number):
        effects.lose_will(game, seat, by_card(card))
    if first:
        effects.move_assimilation(game, seat, Why(Cause.CAUGHT))
    for card in sources(game.played, lambda change: change.catch_assimilation, seat.number):
        effects.move_assimilation(game, seat, by_card(card))


def _collapse(game: Game, seats: list[Seat]) -> None:
    """Step 5: the Hunted who have no Will left collapse."""
    fallen = [seat for seat in seats if not seat.will]
    for seat in seats:
        seat.reckoned = LAST_STEP
    for seat in fallen:
        effects.recover(game, seat, Happened.COLLAPSED, EXPERT_WILL if game.options.expert else MAX_WILL)
        if game.rules.each_collapse_counts:
            effects.move_assimilation(game, seat, Why(Cause.COLLAPSE))
    if fallen and not game.rules.each_collapse_counts:
        effects.move_assimilation(game, fallen[0] if len(fallen) == 1 else None, Why(Cause.COLLAPSE))
