"""Phase 4: the last cards, the tidying up, and Rescue's own move."""

from game import effects
from game.cards import playing
from game.cards.modifiers import in_force, sources
from game.events import Cause, Happened
from game.journal import summarise, tell
from game.options import CREATURE, HUNT_HAND
from game.phases import exploration
from game.places import Tokens
from game.prompts import Ask
from game.state import Game, Seat, Step, Why, by_card


def window(game: Game) -> bool:
    return playing.hold_window(game, Ask.END_WINDOW, game.seats)


def end_round(game: Game, step: Step) -> None:
    # Rescue moves before the tidying, so that a game it ends still shows its last round.
    if holding := sources(game.played, lambda change: change.holds_rescue):
        tell(game, Happened.RESCUE_HELD, why=by_card(holding[0]), left=game.rescue_left)
    else:
        effects.move_rescue(game, None, Why(Cause.ROUND_END))
    summary = summarise(game)

    creature = game.creature
    game.hunt_discards += tuple(played.card for played in game.played if played.seat == CREATURE)
    creature.cards += effects.draw(game, creature, HUNT_HAND - len(creature.cards), Why(Cause.ROUND_END))
    game.hunt_limit = 1 + in_force(game.played).next_hunt_cards
    game.played, game.tokens, game.blocked, game.used = (), Tokens(), (), ()
    game.seats = tuple(_for_next_round(seat) for seat in game.seats)
    tell(game, Happened.ROUND_ENDED, summary=summary)

    game.round += 1
    exploration.begin_round(game)


def _for_next_round(seat: Seat) -> Seat:
    return Seat(
        seat.number,
        seat.cards,
        asked=seat.asked,
        will=seat.will,
        hand=seat.hand,
        discards=effects.joined(seat.discards, seat.on_table),
        lays_two=seat.pending,
    )
