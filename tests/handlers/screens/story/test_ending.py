"""A game's last message."""

import re

import pytest
from msgspec.structs import replace

import game
from game import Card, Verb
from handlers.messages import PANEL_LIMIT, units
from handlers.screens import taps
from handlers.screens.layout import LINE_WIDTH, width
from handlers.screens.story import replay
from handlers.screens.story.ending import ending, photo
from local.standin.markup import parse_html
from tests.game.scenario import JUNGLE, LAIR, RIVER, WRECK, Scenario
from tests.handlers.screens import scenes
from tests.handlers.screens.scenes import LONGEST_NAMES, assert_sendable
from tests.handlers.screens.story_games import GAME, HOSTILE, finished, scene_of, tour


def told(table, language="en"):
    return parse_html(ending(scene_of(table.finish_round(99).state, language)).text).plain


def test_the_deciding_catch():
    table = Scenario().board(assimilation_left=1).explore(LAIR, RIVER).hunt(RIVER)
    assert told(table).startswith(
        "🏆 Victory for the Creature\n👾Cyd\nIn round 1, 🐼Bob was caught at ③River,"
    )
    assert "第 1 回合，🐼Bob 在③河流被抓到" in told(table, "zh")


def test_the_deciding_anticipation():
    table = Scenario(hunted=1).board(assimilation_left=2).give(0, Card.ANTICIPATION).explore(RIVER)
    assert "③River, and Anticipation added" in told(table.play(Card.ANTICIPATION).hunt(RIVER))


def test_the_deciding_collapse_names_all_who_share_it():
    table = Scenario(edition="rulebook").board(assimilation_left=2).seat(1, will=1).seat(2, will=1)
    assert "🦊Amy, 🐼Bob ran out of Will" in told(table.explore(RIVER, RIVER).hunt(RIVER))


def test_the_deciding_give_up():
    table = Scenario().board(assimilation_left=1).seat(2, will=1).do(2, Verb.GIVE_UP)
    assert "🐼Bob gave up" in told(table)


def test_the_deciding_power():
    table = Scenario().board(rescue_left=1).seat(1, owns=WRECK).explore(WRECK, LAIR)
    text = told(table.hunt(RIVER, artemia=RIVER).power(1, WRECK))
    assert "Victory for the Hunted\n🦊Amy, 🐼Bob\nIn round 1, 🦊Amy used the Wreck" in text


def test_holding_out():
    table = Scenario().board(rescue_left=1).explore(LAIR, LAIR).hunt(RIVER, artemia=RIVER)
    assert "held out to the end of round 1" in told(table)


def test_the_chart_draws_the_tracks_as_the_board_does_and_gives_the_margin():
    table = Scenario().board(assimilation_left=2)
    tour(table, LAIR, WRECK, RIVER)
    assert told(table).split("\n\n")[1].splitlines()[:5] == [
        "📈 The race, by round",
        "1 🚀▰▱▱▱▱▱▱ 🌀▰▰▰▰▰▰▱",
        "2 🚀▰▱▱▱▱▱▱ 🌀▰▰▰▰▰▰▱",
        "3 🚀▰▱▱▱▱▱▱ 🌀▰▰▰▰▰▰▰",
        "Rescue ended 12 spaces short.",
    ]


def test_a_lead_taken_in_the_last_round_is_an_overtaking_at_the_finish():
    endings = [(state.round, ending(scene_of(state)).text) for state in finished()]
    assert any(re.search(f"round {last}, when \\w+ overtook at the finish", text) for last, text in endings)
    assert not any(re.search(f"round {last}, when \\w+ took the lead", text) for last, text in endings)


def test_a_game_without_feats_ends_without_titles():
    table = Scenario().board(rescue_left=1).explore(LAIR, LAIR).hunt(JUNGLE, artemia=RIVER)
    assert told(table).endswith("Turning point: none. It was won one step at a time.")


def test_an_unfinished_game_has_no_ending():
    with pytest.raises(ValueError, match="not over"):
        ending(scene_of(Scenario().state))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_endings_fit_keep_names_as_text_and_offer_a_rematch_and_the_replay(language):
    for state in finished():
        screen = ending(scene_of(state, language, HOSTILE))
        text = parse_html(screen.text)
        assert units(text.plain) <= PANEL_LIMIT
        winners = HOSTILE[:1] if state.winner == "creature" else HOSTILE[1 : len(state.seats)]
        assert all(name in text.plain for name in winners)
        chart = [line for line in text.plain.splitlines() if "▰" in line or "▱" in line]
        assert len(set(map(len, chart))) == 1
        assert max(map(width, chart)) <= LINE_WIDTH
        (rematch,), (watch,) = screen.keyboard
        assert rematch.label == {"en": "Rematch", "zh": "再來一局"}[language]
        assert (taps.decode(rematch.data), taps.decode(watch.data)) == (
            taps.Rematch(GAME),
            taps.Replay(GAME, 0),
        )


def test_the_ending_is_the_same_whoever_looks():
    for state in finished()[:12]:
        assert len({ending(scene_of(state, seat=seat)) for seat in (None, 0, 1)}) == 1


def test_a_very_long_game_ends_in_no_longer_a_message():
    scene = scene_of(finished()[11], names=HOSTILE)
    journal, last = scene.view.journal, scene.view.round
    again = [replace(event, round=event.round + lap * last) for lap in range(20) for event in journal]
    text = parse_html(ending(replace(scene, view=replace(scene.view, journal=tuple(again)))).text).plain
    assert f"\n{20 * last} 🚀" in text
    assert units(text) <= PANEL_LIMIT


@pytest.mark.parametrize("players", [2, 7])
def test_the_ending_charts_the_whole_race_and_the_replay_shows_each_round(players):
    *_, last = scenes.states(players, 2)
    scene = scenes.scene_of(last, None, names=LONGEST_NAMES)
    screen = photo(scene)
    assert_sendable(screen, PANEL_LIMIT)
    for line, left in (
        (screen.picture.rescue, last.rescue_left),
        (screen.picture.assimilation, last.assimilation_left),
    ):
        assert (len(line.covered), line.length - line.covered[-1]) == (last.round, left)
    shown = [replay.page(scene, game.secrets(last), page).picture.title for page in (0, 999)]
    assert shown == ["Round 1", f"Round {last.round}"]
