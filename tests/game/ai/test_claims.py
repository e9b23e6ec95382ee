"""Computer players make claims, and listen to them."""

from collections import Counter
from random import Random

import pytest

import game
import game.ai
from game import CREATURE, PLACES, Edition, Team, Token, Verb
from game.ai import Claim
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


def said(seat, *places):
    return [Claim(number, seat, place) for number, place in enumerate(places, 1)]


def choices(view, claims, level="hard"):
    return Counter(game.ai.choose(view, level, Random(seed), claims).place for seed in range(100))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_creature_believes_whoever_has_kept_their_word_and_not_a_liar(level):
    view = after_rounds(1, 4).explore(BEACH).view(CREATURE)
    assert choices(view, said(1, *[JUNGLE] * 4, BEACH), level)[BEACH] > 90
    assert choices(view, said(1, *[ROVER] * 4, BEACH), level)[BEACH] < 10


def test_each_player_earns_their_own_trust():
    rounds = recall(after_rounds(2, 7).view(CREATURE)).rounds
    honest, liar = kinds_of_speaker(rounds, said(1, *[JUNGLE] * 7) + said(2, *[ROVER] * 7), 2)
    assert honest[0] > 0.9
    assert liar[0] < 0.001
    assert liar[-1] > 0.6


def test_claiming_a_place_that_one_cannot_lay_tells_nothing():
    view = after_rounds(1, 2).explore(BEACH).view(CREATURE)
    claims = said(1, WRECK, WRECK, WRECK)
    assert kinds_of_speaker(recall(view).rounds, claims, 1) == [pytest.approx(PRIOR)]
    assert choices(view, claims) == choices(view, [])


def test_a_hunted_keeps_away_from_the_place_that_a_truthful_teammate_has_told_the_creature():
    view = after_rounds(2, 4).do(1, Verb.LAY, BEACH).view(2)
    assert choices(view, said(1, *[JUNGLE] * 4, BEACH))[BEACH] < choices(view, [])[BEACH] / 2


@pytest.mark.parametrize("level", LEVELS)
def test_a_claim_is_sometimes_true_and_never_a_place_that_everyone_sees_in_the_pile(level):
    view = Scenario().seat(1, discards=ROVER).do(1, Verb.LAY, RIVER).view(1)
    claims = Counter(game.ai.claim(view, level, Random(seed)) for seed in range(200))
    assert {RIVER} < set(claims) <= {LAIR, JUNGLE, RIVER, BEACH}
    assert 20 < claims[RIVER] < 150


def test_a_lone_hunted_gives_nothing_away():
    def claims(laid):
        view = Scenario(hunted=1).explore(laid).view(1)
        return [game.ai.claim(view, "hard", Random(seed)) for seed in range(50)]

    assert claims(LAIR) == claims(BEACH)
    assert None not in claims(LAIR)


def test_only_a_hunted_with_a_card_face_down_has_something_to_claim():
    table = Scenario().do(1, Verb.LAY, RIVER)
    silent = [table.view(seat) for seat in (None, CREATURE, 2)]
    silent.append(Scenario().explore(LAIR, BEACH).hunt(ROVER).view(1))
    assert [game.ai.claim(view, "hard", Random(0)) for view in silent] == [None] * 4


@pytest.mark.slow
def test_secrets_never_change_a_move_a_hint_or_a_claim_among_talking_players():
    def answers(state, seat, claims):
        forget()
        view = game.view(state, seat)
        told = [game.ai.claim(view, level, Random(1), claims) for level in LEVELS]
        if view.prompt and any(not action.undoes for action in view.prompt.options):
            return (
                told,
                game.ai.hint(view, Random(1), claims),
                game.ai.choose(view, "normal", Random(1), claims),
            )
        return told, None

    rng, changed, claimed = Random(0), 0, 0
    for fixture in fixtures("talk", 2, (4,), tuple(Edition), (Team.CREATURE,)):
        for turn in turns(fixture, POLICIES["normal"], POLICIES["hard-talking"]):
            if turn.action.verb is Verb.LAY or turn.action.token is Token.CREATURE:
                for seat in {turn.action.seat, *game.waiting_for(turn.after)[:1]}:
                    other = redraw_secrets(turn.after, seat, rng)
                    own = answers(turn.after, seat, turn.claims)
                    assert answers(other, seat, turn.claims) == own
                    changed += other.seats != turn.after.seats
                    claimed += own[0][0] in PLACES
    assert changed > 80
    assert claimed > 40


def test_a_hunted_with_the_rivers_two_cards_tells_the_truth():
    view = Scenario().seat(1, lays_two=RIVER).do(1, Verb.LAY, BEACH).do(1, Verb.LAY, JUNGLE).view(1)
    assert {game.ai.claim(view, "hard", Random(seed)) for seed in range(30)} <= {BEACH, JUNGLE}
