"""The public journal tells the whole story, with reasons."""

import pytest

import game
from game import Cause, Happened, Tokens
from tests.game import playout


def public_ending(seed):
    *_, (_, _, state, _) = playout.moves(playout.start(seed), seed)
    return game.view(state, None)


@pytest.mark.parametrize("seed", range(0, 96, 5))
def test_each_rounds_summary_follows_from_its_public_events(seed):
    view = public_ending(seed)
    rescue, assimilation = view.options.rescue_start, view.options.assimilation_start
    will, tokens, standing, caught, ended = [3] * len(view.hunted), {}, [], [], []
    for event in view.journal:
        assert event.cause is not Cause.CARD or event.card
        assert event.cause is not Cause.POWER or event.power
        match event.kind:
            case Happened.RESCUE_MOVED:
                rescue -= 1
                assert (event.left, bool(event.cause)) == (rescue, True)
            case Happened.ASSIMILATION_MOVED:
                assimilation -= 1
                assert (event.left, bool(event.cause)) == (assimilation, True)
            case Happened.WILL_LOST | Happened.WILL_GAINED | Happened.COLLAPSED | Happened.GAVE_UP:
                will[event.seat - 1] = event.left
            case Happened.TOKEN_PLACED:
                tokens[event.token.value] = event.places
            case Happened.TOKEN_MOVED:
                tokens[event.token.value] = (event.place,)
            case Happened.REVEALED:
                standing += [(event.seat, place) for place in event.places]
            case Happened.VISIT_MOVED:
                standing[standing.index((event.seat, event.places[0]))] = (event.seat, event.place)
            case Happened.CAUGHT:
                caught.append((event.seat, event.place))
            case Happened.ROUND_ENDED:
                summary = event.summary
                assert (summary.rescue_left, summary.assimilation_left) == (rescue, assimilation)
                assert (summary.will, summary.tokens) == (tuple(will), Tokens(**tokens))
                assert sorted((one.seat, one.place) for one in summary.visits) == sorted(standing)
                assert [(one.seat, one.place) for one in summary.visits if one.caught] == caught
                tokens, standing, caught, ended = {}, [], [], [*ended, event.round]
    assert ended == list(range(1, view.round + 1))
