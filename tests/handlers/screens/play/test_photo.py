"""The board as a picture with a caption."""

import random

import pytest

from game import Card, Verb
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens.layout import height
from handlers.screens.picture import draw
from handlers.screens.picture.description import Fate
from handlers.screens.play import board, photo
from handlers.table.scene import Claim
from tests.game.redraw import redraw_secrets
from tests.game.scenario import BEACH, LAIR, RIVER, Scenario
from tests.handlers.screens.scenes import LANGUAGES, LONGEST_NAMES, assert_sendable, scene_of, states, text_of


def caption(table, **fields):
    return text_of(photo.board(scene_of(table.state, None, **fields))).splitlines()


@pytest.mark.parametrize("seed", range(3))
def test_changing_a_secret_changes_no_byte_of_the_picture_or_its_caption(seed):
    rng, language = random.Random(seed), LANGUAGES[seed % 2]
    played = states(3 + seed, seed, edition=("voyage", "rulebook")[seed % 2], pace="strict")
    changed = 0
    for step, state in enumerate(played):
        redrawn = redraw_secrets(state, None, rng)
        changed += redrawn != state
        # A claim must look the same whether or not it is true.
        claims = tuple(Claim(round, 1, BEACH) for round in range(1, state.round + 1))
        one, other = (photo.board(scene_of(each, None, language, claims=claims)) for each in (state, redrawn))
        assert one == other
        if step % 60 == 0:
            assert draw(one.picture) == draw(other.picture)
    assert changed > 50


def test_laying_a_card_changes_the_caption_but_needs_no_upload():
    table = Scenario(hunted=2)
    before = photo.board(scene_of(table.state, None))
    after = photo.board(scene_of(table.do(1, Verb.LAY, BEACH).state, None))
    assert after.picture == before.picture
    assert after.text != before.text


@pytest.mark.parametrize(("players", "language"), [(2, "en"), (5, "zh"), (7, "en")])
def test_a_caption_keeps_to_its_lines_but_never_drops_the_instruction(players, language):
    claims = tuple(Claim(round, seat, BEACH) for round in range(1, 30) for seat in range(1, players))
    trouble = {"unreachable": tuple(range(players)), "throttled": True}
    for step, state in enumerate(states(players, players, pace="strict")):
        scene = scene_of(state, None, language, LONGEST_NAMES, claims=claims, **(trouble if step % 2 else {}))
        screen = photo.board(scene)
        assert_sendable(screen, PANEL_LIMIT)
        assert state.winner or "👉" in screen.text
        # The lead and the instruction stay even where they need a line or two more.
        assert scene.chat.throttled or state.winner or height(Screen(screen.text)) <= photo.REVEAL_LINES + 2
    for number in range(1, state.round):
        screen = photo.finished_round(scene, number)
        assert_sendable(screen, PANEL_LIMIT)
        assert height(screen) <= photo.RESULT_LINES


def test_the_caption_follows_a_catch_from_the_reveal_to_the_result():
    table = Scenario(hunted=2).give(1, Card.DODGE).explore(RIVER, BEACH).hunt(RIVER)
    assert caption(table)[0] == "The Creature found 🦊Ann at ③River."
    scene = scene_of(table.passes(1).finish_round().state, None)
    assert text_of(photo.finished_round(scene, 1)).splitlines()[:2] == [
        "Round 1 🚀+1 🌀+1",
        "The Creature caught 🦊Ann at ③River.",
    ]
    assert caption(table)[0] == "Round 2 · Exploration"


def test_the_winning_catch_takes_everyone_who_was_found():
    table = Scenario(hunted=3).board(assimilation_left=1).explore(RIVER, RIVER, RIVER).hunt(RIVER)
    screen = photo.board(scene_of(table.state, None))
    assert "The Creature caught 🦊Ann, 🐼Bo, 🐸Dev at ③River." in text_of(screen)
    assert [badge.fate for badge in screen.picture.tiles[RIVER - 1].badges] == [Fate.CAUGHT] * 3


def test_a_result_gives_the_cause_of_an_extra_step():
    table = Scenario(hunted=1).give(0, Card.ANTICIPATION).explore(BEACH).play(Card.ANTICIPATION).hunt(BEACH)
    assert "🌀+2 (extra for Anticipation)" in photo.finished_round(scene_of(table.state, None), 1).text


@pytest.mark.parametrize(
    ("card", "said"), [(Card.SACRIFICE, "no more Hunt cards"), (Card.STRIKE_BACK, "the Creature lost Stasis")]
)
def test_a_card_that_takes_the_creatures_buttons_away_is_explained(card, said):
    table = Scenario().give(0, Card.STASIS).give(1, card).play(card)
    assert said in " ".join(caption(table))


def test_what_the_last_round_left_is_shown_in_the_round_where_it_acts():
    table = Scenario(hunted=1).give(0, Card.TRACKING).explore(RIVER).hunt(LAIR).power(1, RIVER)
    scene = scene_of(table.play(Card.TRACKING).state, None, deadline=None)
    assert [effect.name for effect in photo.board(scene).picture.effects] == ["River", "Tracking"]
    assert "Tracking allows 2 Hunt cards" in text_of(photo.board(scene))
    assert "Last round's River gives 🦊Ann 2 cards to lay" in text_of(board.board(scene))


def test_the_caption_lists_the_claims_and_then_who_kept_their_word():
    table, claims = Scenario(hunted=2).explore(BEACH, RIVER), (Claim(1, 2, BEACH), Claim(1, 1, BEACH))
    assert "💬 Claims: 🦊\u2060④ 🐼\u2060④" in caption(table, claims=claims)
    assert "💬 True: 🦊 · Bluff: 🐼" in caption(table.hunt(LAIR), claims=claims)


def test_a_crowd_that_was_caught_is_named_by_its_badges():
    table = Scenario(hunted=5).explore(RIVER, RIVER, RIVER, RIVER, BEACH).hunt(RIVER)
    assert "caught 🦊🐼🐸🐧" in caption(table, names=LONGEST_NAMES)[0]


def test_a_stopped_game_keeps_its_half_played_round_and_claims_no_result():
    scene = scene_of(Scenario().give(1, Card.DODGE).explore(RIVER, BEACH).hunt(RIVER).state, None)
    screen = photo.finished_round(scene, 1)
    assert screen.picture.headline == ""
    assert "found 🦊Ann" in text_of(screen)
    assert "Cards up" in text_of(board.finished_round(scene, 1))


def test_a_rounds_result_says_who_gave_up():
    table = Scenario(hunted=1).explore(BEACH).hunt(RIVER).finish_round()
    table.do(1, Verb.GIVE_UP).explore(BEACH).hunt(RIVER).finish_round()
    assert "🦊Ann gave up" in text_of(photo.finished_round(scene_of(table.state, None), 2))
