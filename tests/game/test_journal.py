"""The public journal tells the whole story, with reasons."""

import pytest

import game
from game import Ask, Card, Cause, Happened, Tokens, Verb
from tests.game import playout
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, Scenario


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


def marked(table, seat):
    return [event.kind for event in table.view(seat).journal if event.forced]


@pytest.mark.parametrize(("pile", "forced"), [((LAIR, JUNGLE), True), ((LAIR, JUNGLE, RIVER), False)])
def test_taking_back_is_forced_only_if_it_takes_the_whole_pile(pile, forced):
    table = Scenario().seat(1, discards=pile).do(1, Verb.RESIST)
    table.until_asked(1, Ask.EXPLORE)
    assert marked(table, 1) == [Happened.TOOK_BACK] * forced


def test_a_forced_give_up_is_public_even_if_it_ends_the_game():
    table = Scenario().board(assimilation_left=1).seat(1, discards=game.PLACES[1:5], will=1)
    table.explore(LAIR, BEACH).hunt(RIVER).finish_round()
    assert table.state.winner
    assert [marked(table, seat) for seat in (None, 0, 1, 2)] == [[Happened.GAVE_UP]] * 4


def test_any_other_mark_is_in_its_own_seats_view_alone():
    kinds = set()
    for seed in range(24):
        *_, (_, _, state, _) = playout.moves(playout.start(seed), seed)
        marks = [event for event in state.journal if event.forced]
        kinds |= {event.kind for event in marks}
        for seat in (None, *range(len(state.seats))):
            seen = [event for event in game.view(state, seat).journal if event.forced]
            assert seen == [event for event in marks if event.seat == seat or event.kind is Happened.GAVE_UP]
    assert kinds >= {Happened.GAVE_UP, Happened.DISCARDED, Happened.TOOK_BACK, Happened.SURVIVAL_DISCARDED}


def test_the_twin_of_a_veiled_forced_move_has_no_mark():
    table = Scenario().seat(1, discards=LAIR).give(2, Card.SMOKESCREEN).play(Card.SMOKESCREEN)
    *_, event, twin = table.do(1, Verb.RESIST).state.journal
    assert (event.forced, twin.twin, twin.forced) == (True, True, False)
