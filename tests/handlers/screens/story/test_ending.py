"""A game's last message."""

import pytest

import game
from game import Card, Verb
from game.ai import chances as model
from handlers.messages import PANEL_LIMIT, TEXT_LIMIT, units
from handlers.screens import taps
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


def test_both_forms_chart_the_chances_and_name_the_largest_swing(monkeypatch):
    monkeypatch.setattr(model, "chances_by_round", lambda view, team: (0.5, 0.6, 0.2, 0))
    table = Scenario().board(assimilation_left=2)
    tour(table, LAIR, WRECK, RIVER)
    turn = "⚡ Turning point: round 2, when the Creature's chance of winning rose from 40% to 80%."
    assert told(table).split("\n\n")[1].splitlines() == [
        "📈 Chance of winning, by round",
        "🚀 Hunted, 🌀 Creature",
        "0 🚀50% ▰▰▰▰▱▱▱▱ 🌀50%",
        "1 🚀60% ▰▰▰▰▰▱▱▱ 🌀40%",
        "2 🚀20% ▰▰▱▱▱▱▱▱ 🌀80%",
        "3 🚀\N{FIGURE SPACE}0% ▱▱▱▱▱▱▱▱ 🌀100%",
        turn,
        "Rescue ended 12 spaces short.",
    ]
    screen = photo(scene_of(table.state))
    assert (screen.picture.chart.hunted, screen.picture.chart.turning_round) == ((50, 60, 20, 0), 2)
    assert turn in parse_html(screen.text).plain


def test_a_game_without_feats_ends_without_titles():
    table = Scenario().board(rescue_left=1).explore(LAIR, LAIR).hunt(JUNGLE, artemia=RIVER)
    assert told(table).endswith("Assimilation ended 8 spaces short.")


def test_an_unfinished_game_has_no_ending():
    with pytest.raises(ValueError, match="not over"):
        ending(scene_of(Scenario().state))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_endings_fit_keep_names_as_text_and_offer_a_rematch_and_the_replay(language):
    for state in finished():
        screen = ending(scene_of(state, language, HOSTILE))
        text = parse_html(screen.text)
        assert units(text.plain) <= TEXT_LIMIT
        winners = HOSTILE[:1] if state.winner == "creature" else HOSTILE[1 : len(state.seats)]
        assert all(name in text.plain for name in winners)
        offered = {taps.decode(one.data) for row in screen.keyboard for one in row if one.data}
        assert offered >= {taps.Rematch(GAME), taps.Replay(GAME, 0)}


def test_the_ending_is_the_same_whoever_looks():
    for state in finished()[:12]:
        assert len({ending(scene_of(state, seat=seat)) for seat in (None, 0, 1)}) == 1


@pytest.mark.parametrize("players", [2, 7])
def test_the_ending_charts_the_whole_game_and_the_replay_shows_each_round(players):
    *_, last = scenes.states(players, 2)
    scene = scenes.scene_of(last, None, names=LONGEST_NAMES)
    screen = photo(scene)
    assert_sendable(screen, PANEL_LIMIT)
    *open_game, end = screen.picture.chart.hunted
    assert (len(open_game), end) == (last.round, 100 * (last.winner == "hunted"))
    shown = [replay.page(scene, game.secrets(last), page).picture.title for page in (0, 999)]
    assert shown == ["Round 1", f"Round {last.round}"]
