"""An exact search of the rest of a round, by the real rules, to check the computer's choices against."""

from functools import cache
from random import Random

from msgspec.structs import replace

import game
import game.ai
from game import CREATURE, Ask, Card, Phase, Team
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


def decisive_positions(seed):
    """Each choice after a reveal in one game, with both tracks moved near their ends, if the choice matters.

    It yields the seat's view and its winning actions. Real endings that turn on one choice are too rare.
    """
    rng, state = Random(seed), game.new_game(2 + seed % 3, seed=seed, edition=list(game.Edition)[seed % 2])
    while seats := game.waiting_for(state):
        view = game.view(state, seats[0])
        if view.phase >= Phase.RECKONING and view.prompt.kind is not Ask.SHELTER:
            late = replace(state, rescue_left=rng.randint(1, 3), assimilation_left=rng.randint(1, 3))
            winning = winning_actions(late, view.seat)
            if 0 < len(winning) < len(view.prompt.options):
                yield game.view(late, view.seat), winning
        state, _ = game.reduce(state, game.ai.choose(view, "normal", rng))
