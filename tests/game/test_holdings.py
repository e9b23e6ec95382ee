"""What a journal tells of each hand."""

import game
from game.holdings import Holding, follow
from tests.handlers.screens.story_games import SEEDS, states


def test_the_journal_gives_back_every_hand_as_the_engine_held_it():
    checked = 0
    for seed in SEEDS:
        seats, public = ([Holding() for _ in states(seed)[0].seats] for _ in range(2))
        followed = 0
        for state in states(seed):
            for event in state.journal[followed:]:
                if not event.twin:
                    follow(seats, event)
                if event.public:
                    follow(public, event)
            followed = len(state.journal)
            if state.phase is game.Phase.HUNTING:
                checked += 1
                assert [sorted(held.cards) for held in seats] == [sorted(seat.cards) for seat in state.seats]
                for seat in state.hunted:
                    places = sorted(seat.hand + seat.laid)
                    assert (seats[seat.number].places, seats[seat.number].will) == (places, seat.will)
                    assert public[seat.number].choices == len(places)
    assert checked > 500
