"""What `hard` does, and the reason that a hint gives for it."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import game.ai
from game import CREATURE, Ask, Card, Edition, Phase, Team, Token, Verb
from game.ai import Reason
from game.ai.decisions.hunt_cards import on_the_forecast
from game.ai.forecasts.habits import read
from game.ai.forecasts.payoffs import payoffs_of
from game.ai.judge import Judge
from game.ai.levels import HARD
from game.ai.lookahead.search import lines_of
from game.ai.memory import recall
from local.arena.games import fixtures, turns
from local.arena.policies import POLICIES
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SWAMP, WRECK, Scenario


def advice(table, seat):
    return game.ai.hint(table.view(seat), Random(0))


def follow(table, seat):
    hint = advice(table, seat)
    table.act(hint.action)
    return hint


def places(table, seat, times=200):
    view = table.view(seat)
    return Counter(game.ai.choose(view, "hard", Random(seed)).place for seed in range(times))


@pytest.mark.slow
def test_each_of_the_35_cards_gets_played():
    unplayed = set(Card)
    for fixture in fixtures("cards", 90, (3, 4, 5), tuple(Edition), (Team.CREATURE,), claims=False):
        played = turns(fixture, POLICIES["hard"], POLICIES["hard"])
        unplayed -= {turn.action.card for turn in played if turn.action.verb is Verb.PLAY}
        if not unplayed:
            break
    assert unplayed == set()


def test_dodge_escapes_a_catch():
    hint = advice(Scenario().give(1, Card.DODGE).explore(BEACH, RIVER).hunt(BEACH), 1)
    assert (hint.action.card, hint.reason) == (Card.DODGE, Reason.AVOID_TOKEN)


def test_wrong_track_is_kept_while_nobody_is_caught():
    hint = advice(Scenario().give(1, Card.WRONG_TRACK).explore(BEACH, RIVER).hunt(LAIR), 1)
    assert (hint.action.verb, hint.reason) == (Verb.PASS, Reason.SAVE_CARD)


def test_wrong_track_saves_a_teammate_without_catching_another():
    table = Scenario(hunted=3).give(1, Card.WRONG_TRACK).board(rescue_left=3, assimilation_left=1)
    table.explore(RIVER, BEACH, ROVER).hunt(BEACH, artemia=WRECK)
    assert follow(table, 1).action.card is Card.WRONG_TRACK
    assert follow(table, 1).action.place not in (RIVER, ROVER)


def test_vortex_swaps_away_from_the_creature_only_when_it_has_guessed_right():
    def hunted_at(place):
        return Scenario().give(1, Card.VORTEX).seat(1, discards=RIVER).explore(BEACH, ROVER).hunt(place)

    assert advice(hunted_at(BEACH), 1).action.card is Card.VORTEX
    assert advice(hunted_at(LAIR), 1).action.verb is Verb.PASS


def test_amplifier_wins_the_game_when_stasis_could_still_stop_it():
    table = Scenario().give(1, Card.AMPLIFIER).board(marker=True, rescue_left=1).explore(RIVER, RIVER)
    table.hunt(LAIR, artemia=JUNGLE).until_asked(1, Ask.END_WINDOW)
    assert follow(table, 1).chances[0] == 99
    assert table.state.winner is Team.HUNTED


def test_detour_pulls_a_neighbour_under_the_creature():
    table = Scenario().give(CREATURE, Card.DETOUR).explore(LAIR, BEACH).hunt(ROVER)
    assert follow(table, CREATURE).action.card is Card.DETOUR
    assert follow(table, CREATURE).reason is Reason.CATCH
    assert table.finish_round().will == [3, 2]


def test_detour_gives_way_to_stasis_when_it_can_catch_nobody():
    table = Scenario().give(CREATURE, Card.DETOUR, Card.STASIS).explore(LAIR, LAIR).hunt(ROVER)
    assert follow(table, CREATURE).action.verb is Verb.PASS
    assert advice(table.until_asked(CREATURE, Ask.END_WINDOW), CREATURE).action.card is Card.STASIS


def test_anticipation_names_and_hunts_whoever_has_one_card():
    table = Scenario().give(CREATURE, Card.ANTICIPATION).seat(2, discards=(LAIR, JUNGLE, RIVER, ROVER))
    table.explore(LAIR, BEACH)
    assert follow(table, CREATURE).action.card is Card.ANTICIPATION
    assert follow(table, CREATURE).action.target == 2
    assert places(table, CREATURE)[BEACH] > 190


def test_the_river_keeps_the_card_that_the_creature_missed():
    table = Scenario(hunted=1).seat(1, lays_two=RIVER).explore((BEACH, LAIR)).hunt(BEACH)
    assert advice(table, 1).action.place is LAIR


def test_a_lone_hunted_refills_a_hand_of_one():
    table = Scenario(hunted=1).seat(1, discards=(LAIR, JUNGLE, RIVER, ROVER))
    assert advice(table, 1).action.verb in (Verb.RESIST, Verb.GIVE_UP)


def test_nobody_gives_up_the_last_step_of_assimilation():
    table = Scenario(hunted=1).seat(1, will=1, discards=(LAIR, JUNGLE, RIVER, ROVER))
    assert advice(table.board(assimilation_left=1), 1).action.verb is Verb.LAY


def test_both_sides_mix_and_the_creature_counts_cards():
    table = Scenario(hunted=1).seat(1, will=1, owns=(SWAMP, WRECK), discards=(LAIR, RIVER, ROVER))
    assert max(places(table, 1).values()) < 100
    hunted = places(table.explore(BEACH), CREATURE)
    assert max(hunted.values()) < 130
    assert set(hunted) == {JUNGLE, BEACH, SWAMP, WRECK}


def test_a_hunted_keeps_clear_of_where_a_teammate_will_draw_the_creature():
    def share(teammates_pile):
        table = Scenario(hunted=2).seat(2, discards=teammates_pile).do(2, Verb.LAY, JUNGLE)
        return places(table, 1)[JUNGLE]

    assert share((LAIR, RIVER, BEACH)) < 10 < share(())


def always_the_jungle(rounds):
    table = Scenario(hunted=1)
    for number in range(1, rounds + 1):
        table.explore(JUNGLE).hunt(WRECK).power(1, JUNGLE).finish_round(number)
        with table._editing() as edited:
            edited.hunt_deck, edited.creature.cards = edited.hunt_deck + edited.creature.cards, ()
    return table


def test_the_creature_leans_against_a_favourite_place():
    assert places(always_the_jungle(0).explore(JUNGLE), CREATURE)[JUNGLE] < 70
    table = always_the_jungle(4).explore(JUNGLE)
    assert places(table, CREATURE)[JUNGLE] > 180
    assert advice(table, CREATURE).reason is Reason.AGAINST_HABIT


def test_an_opponent_without_habits_earns_less_trust_than_one_with():
    def trust(opponent):
        total = 0.0
        for fixture in fixtures("trust", 6, (4,), (Edition.RULEBOOK,), (Team.CREATURE,), claims=False):
            played = turns(fixture, POLICIES["easy"], POLICIES[opponent])
            view = [turn.view for turn in played if turn.action.token is Token.CREATURE][-1]
            judge = Judge(view, HARD.model())
            total += sum(habit.quirk for habit in read(judge, payoffs_of(judge)).hunted) / 18
        return total

    assert max(0.65, trust("random") + 0.2) < trust("easy")


def test_the_journal_gives_back_the_discard_piles():
    compared = 0
    for fixture in fixtures("piles", 6, (5,), tuple(Edition), (Team.CREATURE,), claims=False):
        for turn in turns(fixture, POLICIES["random"], POLICIES["normal"]):
            if turn.action.verb is Verb.LAY:
                piles = recall(turn.view.options, turn.view.journal).piles
                assert all(piles[one.seat] == set(one.discards) for one in turn.view.hunted)
                compared += 1
    assert compared > 100


def test_with_detour_in_hand_the_creature_stands_where_it_can_reach_most_places():
    def hunts(*cards):
        table = Scenario(hunted=1).seat(1, discards=(BEACH, ROVER)).give(CREATURE, *cards)
        return places(table.explore(LAIR), CREATURE)[JUNGLE]

    assert hunts(Card.STASIS) < 110 < 140 < hunts(Card.DETOUR)


def test_the_journal_gives_back_the_situation_of_each_round():
    compared = 0
    for fixture in fixtures("situations", 4, (4,), tuple(Edition), (Team.CREATURE,), claims=False):
        seen = {}
        for turn in turns(fixture, POLICIES["normal"], POLICIES["normal"]):
            if turn.view.phase is Phase.EXPLORATION and turn.after.phase is Phase.HUNTING:
                view = game.view(turn.after, 1)
                seen[view.round] = replace(
                    payoffs_of(Judge(view, HARD.model())).worths.situation, in_force=()
                )
        for past in recall(view.options, game.view(turn.after, 1).journal).rounds:
            assert past.situation == seen[past.number]
            compared += 1
    assert compared > 30


@pytest.mark.parametrize("laid", [LAIR, JUNGLE, RIVER])
def test_any_card_that_may_have_left_a_hidden_pile_is_hunted(laid):
    table = Scenario(hunted=1).seat(1, discards=(LAIR, JUNGLE, RIVER)).give(1, Card.SMOKESCREEN)
    table.play(Card.SMOKESCREEN).do(1, Verb.RESIST).pick(1, laid, JUNGLE if laid is LAIR else LAIR)
    assert places(table.explore(laid), CREATURE)[laid] > 10


def test_a_hand_that_was_refilled_unseen_is_remembered_at_its_true_size():
    table = Scenario(hunted=1).explore(LAIR).hunt(WRECK).finish_round().give(1, Card.SMOKESCREEN)
    table.play(Card.SMOKESCREEN).do(1, Verb.RESIST).explore(LAIR).hunt(WRECK).finish_round(2)
    view = table.view(CREATURE)
    assert len(recall(view.options, view.journal).rounds[1].situation.hunted[0].hand) == 5


def test_whoever_does_without_the_rivers_second_card_can_be_found():
    table = Scenario(hunted=1).seat(1, lays_two=RIVER, discards=(LAIR, JUNGLE, RIVER))
    assert advice(table.do(1, Verb.LAY, BEACH).do(1, Verb.READY), CREATURE).percent > 25


def test_a_card_that_spoils_the_wreck_gains_by_the_forecast_only_if_somebody_may_be_there():
    def gain(**seat):
        table = Scenario(hunted=1).seat(1, owns=WRECK, **seat).give(CREATURE, Card.INTERFERENCE).explore(LAIR)
        judge = Judge(table.view(CREATURE), HARD.model())
        lines = lines_of(judge.view, judge.model, judge.view.prompt.options)
        level = [replace(line, chance=0.5) for line in lines]
        chances = {
            line.action.card: line.chance for line in on_the_forecast(judge, HARD.forecast(judge), level)
        }
        return chances[Card.INTERFERENCE] - chances[None]

    assert gain(discards=(JUNGLE, RIVER)) > gain(discards=(BEACH, WRECK)) + 0.005
