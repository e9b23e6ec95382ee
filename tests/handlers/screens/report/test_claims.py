"""What the board, the ending and the replay make of claims."""

import pytest
from msgspec.structs import replace

import game
from game import Card
from handlers.screens.play import board, photo
from handlers.screens.report import claims
from handlers.screens.report.claims import Bluff
from handlers.screens.report.rounds import reports
from handlers.screens.story import ending, replay
from handlers.table.scene import Claim
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, Scenario
from tests.handlers.screens.scenes import scene_of, text_of


def said(table, *made, **fields):
    return scene_of(table.state, None, claims=tuple(Claim(*one) for one in made), **fields)


def best(table, *made):
    return claims.best_bluff(said(table, *made), reports(table.view()))


def test_a_bluff_is_a_false_claim_that_the_creature_fell_for():
    table = Scenario(hunted=2).explore(RIVER, JUNGLE).hunt(BEACH).finish_round()
    assert best(table, (1, 1, BEACH), (1, 2, JUNGLE)) == Bluff(1, 1, BEACH)
    assert best(table, (1, 1, LAIR)) is None


def test_telling_the_truth_and_dodging_is_no_bluff():
    table = Scenario(hunted=1).give(1, Card.DODGE).explore(RIVER).hunt(RIVER).play(Card.DODGE)
    assert best(table.finish_round(), (1, 1, RIVER)) is None


def test_a_liar_who_was_caught_anyway_gets_no_title():
    table = Scenario(hunted=1).give(0, Card.CLONE).explore(RIVER).play(Card.CLONE).hunt(BEACH, target=RIVER)
    assert best(table.finish_round(), (1, 1, BEACH)) is None


def test_a_bluff_that_spared_everyone_beats_a_later_one_that_cost_a_teammate():
    table = Scenario(hunted=2).explore(RIVER, JUNGLE).hunt(BEACH).finish_round(1)
    table.explore(LAIR, ROVER).hunt(ROVER).finish_round(2)
    assert best(table, (1, 2, BEACH), (2, 1, ROVER)) == Bluff(1, 2, BEACH)


def test_the_ending_and_the_replay_honour_the_best_bluff():
    table = Scenario(hunted=2).board(rescue_left=1).explore(RIVER, JUNGLE).hunt(BEACH, artemia=LAIR)
    scene = said(table.finish_round(99), (1, 1, BEACH), (1, 2, JUNGLE))
    honour = "🎭 Best bluff: 🦊Ann claimed ④Beach in round 1, and was elsewhere when the Creature came."
    pages = [replay.page(scene, game.secrets(table.state), page) for page in range(3)]
    for screens in ([ending.ending(scene)], [ending.photo(scene)], pages):
        assert any(honour in text_of(screen) for screen in screens)
    assert any("💬 True: 🐼 · Bluff: 🦊" in text_of(screen) for screen in pages)
    assert ("Best bluff", (1,)) in [(one.title, one.seats) for one in ending.photo(scene).picture.awards]
    assert "Best bluff" not in text_of(ending.photo(replace(scene, claims=())))


def test_a_record_counts_only_the_claims_that_a_reveal_has_tested():
    table = Scenario(hunted=2).explore(BEACH, JUNGLE).hunt(LAIR).finish_round(1)
    table.explore(ROVER, RIVER).hunt(LAIR).finish_round(2)
    scene = said(table, (1, 1, BEACH), (2, 1, RIVER), (3, 1, LAIR), (3, 2, LAIR))
    assert claims.records(scene) == {1: "1/2"}
    assert "💬1/2" in text_of(board.board(scene))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_caption_of_a_full_table_lists_the_claims_and_at_the_reveal_who_lied(language):
    def talk(table):
        scene = said(table, *((2, seat, BEACH) for seat in range(1, 7)), language=language)
        return [line for line in text_of(photo.board(scene)).splitlines() if "💬" in line]

    table = Scenario(hunted=6).explore(*[JUNGLE] * 6).hunt(JUNGLE).finish_round(1)
    assert talk(table)[0].count("④") == 6
    table.give(1, Card.DODGE).explore(BEACH, BEACH, LAIR, LAIR, RIVER, ROVER).hunt(BEACH)
    assert talk(table)[0].endswith("🐸🐧🐰🐯")


@pytest.mark.parametrize(("claimed", "honoured"), [(RIVER, True), (LAIR, False), (BEACH, False)])
def test_only_a_lie_that_drew_the_creature_is_the_best_bluff(claimed, honoured):
    table = Scenario(hunted=1).board(rescue_left=1).explore(BEACH).hunt(RIVER, artemia=LAIR).finish_round()
    scene = scene_of(table.state, None, claims=(Claim(1, 1, claimed),))
    screen, line = ending.photo(scene), "Best bluff</b>: 🦊Ann claimed ③River in round 1"
    assert ("Best bluff" in [award.title for award in screen.picture.awards]) is honoured
    assert (line in screen.text) is honoured
    assert (line in replay.page(scene, game.secrets(table.state), 99).text) is honoured


def test_a_true_claim_stays_true_after_the_vortex():
    table = Scenario(hunted=1).seat(1, discards=ROVER).give(1, Card.VORTEX).explore(RIVER).hunt(RIVER)
    table.play(Card.VORTEX).finish_round()
    assert claims.records(said(table, (1, 1, RIVER))) == {1: "1/1"}
    assert best(table, (1, 1, RIVER)) is None


def test_a_claim_is_not_judged_if_the_river_may_have_taken_its_card_back():
    table = Scenario(hunted=1).explore(RIVER).hunt(LAIR).power(1, RIVER).finish_round()
    table.explore((BEACH, ROVER)).hunt(BEACH).pick(1, ROVER).finish_round(2)
    assert claims.records(said(table, (2, 1, BEACH))) == {}
    assert claims.records(said(table, (2, 1, ROVER))) == {1: "1/1"}


def test_a_lie_that_draws_the_creature_onto_teammates_earns_no_title():
    table = Scenario(hunted=3).explore(RIVER, BEACH, BEACH).hunt(BEACH).finish_round()
    assert best(table, (1, 1, BEACH)) is None
