"""The game that a seat imagines follows the real rules, from the same point as the real one."""

from random import Random

from msgspec.structs import replace

import game
from game import CREATURE, Ask, Card, Happened, Phase, Verb, engine
from game.ai.decisions.dispatch import decide
from game.ai.levels import HARD
from game.ai.lookahead.imagine import BLANK_HUNT, imagine
from game.ai.lookahead.search import lines_of
from game.ai.model.network import trained, untrained
from game.ai.model.situation import situation_of
from game.effects import Victory
from game.state import thaw
from tests.game.playout import moves, start
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, Scenario

SEEDS = range(0, 96, 5)


def test_the_imagined_game_offers_the_seat_what_the_real_one_does():
    kinds = set()
    for seed in SEEDS:
        for state, action, *_ in moves(start(seed), seed):
            view = game.view(state, action.seat)
            assert engine.prompt(imagine(view), action.seat).options == view.prompt.options
            kinds.add(view.prompt.kind)
    assert len(kinds) > 20


def rest_of_the_round(table, action):
    """The public events if everyone takes their first option that is not a card. Draws are left out."""
    table.journal = ()
    try:
        engine.answer(table, action)
        while table.agenda:
            asked = [options for seat in table.seats if (options := engine.options_of(table, seat))]
            if asked:
                engine.answer(table, next(one for one in asked[0] if one.verb is not Verb.PLAY))
            else:
                engine.settle(table)
    except Victory:
        pass
    told = (event for event in table.journal if event.public and event.kind is not Happened.RESHUFFLED)
    return [replace(event, cards=(), forced=False) for event in told]


def test_after_the_reveal_it_plays_out_as_the_real_one_does():
    compared = 0
    for seed in SEEDS:
        for state, action, *_ in moves(start(seed, pace="quick"), seed):
            view = game.view(state, action.seat)
            if view.phase >= Phase.RECKONING and view.hunted[0].discards is not None:
                real = thaw(state)
                real.agenda = real.agenda[:-1]
                assert rest_of_the_round(imagine(view), action) == rest_of_the_round(real, action)
                compared += 1
    assert compared > 300


def test_each_world_lays_a_teammates_card_on_another_place_where_it_could_be():
    view = Scenario().give(1, Card.VORTEX).seat(1, discards=RIVER).seat(2, discards=(LAIR, JUNGLE))
    view = view.explore(LAIR, BEACH).hunt(LAIR).view(1)
    assert {imagine(view, world).seats[2].laid[0] for world in range(4)} == set(view.possible_places(2))
    assert {imagine(view, world).seats[1].laid for world in range(4)} == {(LAIR,)}


def test_a_win_by_the_last_move_is_certain_only_if_no_card_can_hold_it_up():
    def chance(*spent):
        table = Scenario(hunted=1).give(CREATURE, Card.CLONE).spent(*spent)
        table.board(rescue_left=1, assimilation_left=1).seat(1, discards=RIVER)
        view = table.explore(JUNGLE).hunt(LAIR, artemia=BEACH).view(1)
        assert view.prompt.kind is Ask.VISIT
        return lines_of(view, trained(), view.prompt.options)[0].chance

    assert chance(Card.STASIS, Card.VIRUS) == 1
    assert 0.9 < chance(Card.VIRUS) < 1
    # Flashback could copy the top discard.
    assert 0.9 < chance(Card.VIRUS, Card.STASIS) < 1


def test_a_card_that_is_yet_to_be_drawn_is_not_taken_for_one_in_hand():
    table = Scenario(hunted=1).give(CREATURE, BLANK_HUNT, Card.STASIS).explore(JUNGLE).hunt(LAIR)
    view = table.until_asked(CREATURE, Ask.END_WINDOW).view(CREATURE)
    (played,) = [line for line in lines_of(view, trained(), view.prompt.options) if line.action.card]
    assert situation_of(played.end, {CREATURE: view.cards}).hunt_cards == (BLANK_HUNT,)


def test_force_field_is_judged_by_what_it_blocks():
    table = Scenario().give(CREATURE, Card.FORCE_FIELD).play(Card.FORCE_FIELD)
    view = table.view(CREATURE)
    best, *_, worst = lines_of(view, trained(), view.prompt.options)
    assert best.chance > worst.chance
    assert {best.action.place, best.action.other} <= set(game.PLACES[:5])


def test_a_card_that_the_model_has_never_met_is_still_played_by_what_it_does():
    view = Scenario().give(1, Card.DODGE).explore(BEACH, RIVER).hunt(BEACH).view(1)
    assert decide(view, replace(HARD, model=untrained), Random(0)).action.card is Card.DODGE
