"""Computer players make claims, and listen to them."""

from collections import Counter
from random import Random

import pytest

import game
import game.ai
from game import CREATURE, PLACES, Card, Edition, Team, Token, Verb
from game.ai import Claim, Manner
from game.ai.forecasts.listening import PRIOR, kinds_of_speaker
from game.ai.memory import recall
from local.arena.games import fixtures, turns
from local.arena.policies import POLICIES
from scripts.speed.ai_speed import forget
from tests.game.redraw import redraw_secrets
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario

LEVELS = ("easy", "normal", "hard")


def after_rounds(hunted, rounds):
    """A game in which everyone has been to the Jungle and taken it back, and the Creature holds no card."""
    table = Scenario(hunted=hunted)
    for number in range(1, rounds + 1):
        table.explore(*[JUNGLE] * hunted).hunt(WRECK)
        for seat in range(1, hunted + 1):
            table.power(seat, JUNGLE)
        table.finish_round(number)
        with table._editing() as edited:
            edited.hunt_deck, edited.creature.cards = edited.hunt_deck + edited.creature.cards, ()
    return table


def rounds_of(view):
    return recall(view.options, view.journal).rounds


def said(seat, *places):
    return [Claim(number, seat, place) for number, place in enumerate(places, 1)]


def choices(view, claims, level="hard"):
    return Counter(game.ai.choose(view, level, Random(seed), claims).place for seed in range(100))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_creature_believes_whoever_has_kept_their_word_and_not_a_liar(level):
    view = after_rounds(1, 5).explore(BEACH).view(CREATURE)
    assert 85 < choices(view, said(1, *[JUNGLE] * 5, BEACH), level)[BEACH] < 100
    assert choices(view, said(1, *[ROVER] * 5, JUNGLE), level)[JUNGLE] < choices(view, [], level)[JUNGLE]


@pytest.mark.parametrize("level", LEVELS)
def test_the_creature_does_not_hear_a_speaker_who_has_no_record(level):
    view = after_rounds(2, 3).explore(BEACH, BEACH).view(CREATURE)
    assert choices(view, [*said(1, *[JUNGLE] * 3), Claim(4, 2, BEACH)], level) == choices(view, [], level)


def test_each_player_earns_their_own_trust():
    rounds = rounds_of(after_rounds(2, 7).view(CREATURE))
    beliefs = kinds_of_speaker(rounds, said(1, *[JUNGLE] * 7) + said(2, *[ROVER] * 7))
    assert beliefs[1][0] > 0.9
    assert beliefs[2][0] < 0.001
    assert beliefs[2][-1] > 0.6


def test_claiming_a_place_that_one_cannot_lay_tells_nothing():
    view = after_rounds(1, 2).explore(BEACH).view(CREATURE)
    claims = said(1, WRECK, WRECK, WRECK)
    assert kinds_of_speaker(rounds_of(view), claims) == {}
    assert choices(view, claims) == choices(view, [])


def test_a_claim_that_vortex_overtook_counts_as_true():
    table = Scenario(hunted=1).seat(1, discards=ROVER).give(1, Card.VORTEX).explore(BEACH).hunt(BEACH)
    rounds = rounds_of(table.play(Card.VORTEX).finish_round().view(CREATURE))
    assert rounds[0].places == ((ROVER,),)
    assert kinds_of_speaker(rounds, said(1, BEACH))[1][0] > PRIOR[0]


@pytest.mark.parametrize("claimed", [BEACH, JUNGLE])
def test_a_claim_with_the_rivers_two_cards_neither_earns_trust_nor_loses_it(claimed):
    table = Scenario(hunted=1).explore(RIVER).hunt(LAIR).power(1, RIVER).finish_round(1)
    table.do(1, Verb.LAY, BEACH).explore(JUNGLE).hunt(BEACH).do(1, Verb.KEEP, JUNGLE).finish_round(2)
    rounds = rounds_of(table.view(CREATURE))
    assert rounds[1].places == ((JUNGLE,),)
    assert kinds_of_speaker(rounds, [Claim(2, 1, claimed)]) == {}


def test_a_hunted_keeps_away_from_the_place_that_a_truthful_teammate_has_told_the_creature():
    view = after_rounds(2, 4).do(1, Verb.LAY, BEACH).view(2)
    assert choices(view, said(1, *[JUNGLE] * 4, BEACH))[BEACH] < choices(view, [])[BEACH] / 2


def told(table, manner):
    return {game.ai.claim(table.view(1), "normal", Random(seed), manner=manner) for seed in range(40)}


@pytest.mark.parametrize(
    ("will", "tracks", "matters"),
    [
        (2, {"rescue_left": 4, "assimilation_left": 4}, False),
        (1, {}, True),
        (3, {"rescue_left": 3}, True),
        (3, {"assimilation_left": 3}, True),
    ],
)
def test_each_manner_keeps_to_its_rule_and_no_lie_names_a_place_in_the_pile(will, tracks, matters):
    table = Scenario().board(**tracks).seat(1, will=will, discards=ROVER).do(1, Verb.LAY, RIVER)
    truth, lies = {RIVER}, {LAIR, JUNGLE, BEACH}
    assert told(table, Manner.HONEST) == truth
    assert told(table, Manner.LYING) == lies
    assert told(table, Manner.SLY) == (lies if matters else truth)


def test_a_liar_with_no_other_card_keeps_silent():
    table = Scenario().seat(1, discards=(LAIR, JUNGLE, BEACH, ROVER)).do(1, Verb.LAY, RIVER)
    assert told(table, Manner.LYING) == {None}


def test_only_a_hunted_with_a_card_face_down_has_something_to_claim():
    table = Scenario().do(1, Verb.LAY, RIVER)
    silent = [table.view(seat) for seat in (None, CREATURE, 2)]
    silent.append(Scenario().explore(LAIR, BEACH).hunt(ROVER).view(1))
    assert [game.ai.claim(view, "easy", Random(0), manner=Manner.HONEST) for view in silent] == [None] * 4


@pytest.mark.slow
def test_secrets_never_change_a_move_a_hint_a_claim_or_a_chance_among_talking_players():
    def answers(state, seat, claims):
        forget()
        view = game.view(state, seat)
        told = [game.ai.claim(view, "hard", Random(1), claims, manner=one) for one in (*Manner, None)]
        told.append(game.ai.winning_chance(view, Team.HUNTED))
        if view.prompt and any(not action.undoes for action in view.prompt.options):
            return (
                told,
                game.ai.hint(view, Random(1), claims),
                game.ai.choose(view, "normal", Random(1), claims),
            )
        return told, None

    rng, changed, claimed = Random(0), 0, 0
    for fixture in fixtures("talk", 2, (4,), tuple(Edition), (Team.CREATURE,)):
        for turn in turns(fixture, POLICIES["normal"], POLICIES["sly"]):
            if turn.action.verb is Verb.LAY or turn.action.token is Token.CREATURE:
                for seat in {turn.action.seat, *game.waiting_for(turn.after)[:1]}:
                    other = redraw_secrets(turn.after, seat, rng)
                    own = answers(turn.after, seat, turn.claims)
                    assert answers(other, seat, turn.claims) == own
                    changed += other.seats != turn.after.seats
                    claimed += own[0][0] in PLACES
    assert changed > 80
    assert claimed > 40


def test_without_a_manner_it_only_warns_a_teammate_off_a_shared_place_from_the_safety_of_the_river():
    def with_river(table, first, second):
        return table.seat(1, lays_two=RIVER).do(1, Verb.LAY, first).do(1, Verb.LAY, second)

    assert told(with_river(Scenario(), JUNGLE, BEACH), None) == {BEACH}
    for table in (
        Scenario().do(1, Verb.LAY, BEACH),
        with_river(Scenario(), JUNGLE, ROVER),
        with_river(Scenario(hunted=1), JUNGLE, BEACH),
        with_river(Scenario().seat(2, discards=BEACH), JUNGLE, BEACH),
        with_river(Scenario().do(2, Verb.LAY, LAIR), JUNGLE, BEACH),
    ):
        assert told(table, None) == {None}
