"""An exact search of the rest of a round, by the real rules, to check the computer's choices against."""

from functools import cache

from msgspec.structs import replace

import game
from game import CREATURE, Card, Team
from game.state import freeze, thaw


def team_of(seat):
    return Team.CREATURE if seat == CREATURE else Team.HUNTED


def as_known_to(state, seat):
    """The state with no cards in the others' hands, and with only a card to draw that cannot help now."""
    table = thaw(state)
    drawable = len(table.survival_deck + table.survival_discards)
    table.survival_deck, table.survival_discards = (Card.SMOKESCREEN,) * drawable, ()
    for other in table.seats:
        if other.number != seat:
            other.cards = ()
    return freeze(table, ())


def winning_actions(state, seat):
    """The seat's actions after which its team can win in this round, whatever the other side does."""
    team, this_round = team_of(seat), state.round

    def after(state, action):
        return replace(game.reduce(state, action)[0], journal=())

    @cache
    def wins(state):
        if state.winner or state.round > this_round:
            return state.winner is team and state.round == this_round
        mover = game.waiting_for(state)[0]
        results = (wins(after(state, one)) for one in game.legal_actions(state, mover) if not one.undoes)
        return any(results) if team_of(mover) is team else all(results)

    known = as_known_to(state, seat)
    return [action for action in game.legal_actions(known, seat) if wins(after(known, action))]
