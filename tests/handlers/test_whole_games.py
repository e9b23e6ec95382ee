"""Games from /new to Rematch, by tapping only what the stand-in shows."""

import re

import pytest

import game
from handlers.screens import taps
from handlers.table.people.lobby import opening
from local import driver
from tests.handlers.hurry import HurriedTapper


def slow(value):
    return pytest.param(value, marks=pytest.mark.slow)


def assert_replays(table):
    state = opening(table)
    for action in table.log:
        state, _ = game.reduce(state, action)
    assert state == table.state


@pytest.mark.parametrize("ephemeral", ["works", slow("ignored"), slow("invisible")])
@pytest.mark.parametrize("language", ["en", "zh-hant"])
@pytest.mark.parametrize("players", [2, slow(4), slow(7)])
def test_a_whole_game(bot, players, language, ephemeral):
    bot.rng.seed(f"{players} {language} {ephemeral}")
    bot.api.quirks.ephemeral_ignored = ephemeral == "ignored"
    bot.api.quirks.ephemeral_invisible = ephemeral == "invisible"
    party = bot.party(players, language)
    party.chat.can_send_photos = True
    driver.begin_game(bot.people, party.chat, party.users, bot.send)
    driver.play_out(party.tapper, party.users, bot.send, lambda: bot.wait(5))
    bot.wait(60)

    table = party.table
    assert table.stage == "over"
    assert all(player.presence == "here" and not player.missed for player in table.players)
    assert_replays(table)
    ending = driver.latest(party.sees(), taps.Rematch)
    assert ending.button("Rematch" if language == "en" else "再來一局")
    assert party.board is None, "every finished round has lost its buttons"
    # A private chat that its person has not started yet is the one refusal to expect.
    assert {call.error for call in bot.calls() if call.status not in (200, 403)} == set()
    assert all(tap.answer for tap in bot.api.world.taps.values())
    for call in bot.calls("sendMessage", "editMessageText"):
        if int(call.params["chat_id"]) < 0:
            assert '"a:' not in str(call.params.get("reply_markup")).replace("'", '"')
    texts = " ".join(message.text for message in party.posts())
    if language == "en":
        assert not re.search("[\u4e00-\u9fff]", texts)
    else:
        assert set(re.findall("[A-Za-z]{3,}", texts)) <= {user.name for user in party.users} | {
            "new",
            "settings",
        }


@pytest.mark.parametrize("creature", ["volunteer", "computer"])
def test_one_person_plays_the_computer_in_a_private_chat(bot, creature):
    solo = bot.alone().begin(computers=1, creature=creature).play()
    assert solo.table.stage == "over"
    assert len(solo.table.players) == 3
    assert [call.error for call in bot.calls() if call.status != 200] == []


@pytest.mark.slow
def test_a_seven_player_game_stays_under_16_kb(bot):
    party = bot.party(7).begin(pace="strict", edition="rulebook").play()
    assert party.view().round > 8
    assert max(len(item.body) for item in bot.store.items.values()) < 16_000 - 200


def test_a_quiet_round_costs_a_hunted_two_taps(bot):
    party = bot.party(2).begin()
    creature, hunted = party.users
    party.choose(creature, "ready")
    party.lay(hunted, 5)
    party.choose(creature, "place.creature.p1")
    party.choose(creature, "confirm")
    bot.wait(10)
    party.choose(hunted, "power.w5.p8")
    assert party.view().round == 2
    assert 8 in party.view(hunted).hand


@pytest.mark.parametrize("tapper", [HurriedTapper, slow(driver.Tapper)])
def test_names_stay_text_and_tell_players_apart(bot, tapper):
    names = ("<b>&", "😀" * 64, "שלום \u202eabc", "Sam", "Sam", "/end @all", "\u3164")
    party = bot.party(7, names=names).begin()
    shown = [player.name for player in party.table.players]
    assert shown == ["<b>&", "😀" * 6 + "…", "\u2068שלום abc\u2069", "Sam", "Sam (2)", "／end ＠all", "?"]
    assert all(name in party.board.text for name in shown[1:])
    party.tapper = tapper(bot.people, party.chat, party.tapper.rng)
    party.play()
    assert any("<b>&" in message.text for message in party.posts())
    assert [call.error for call in bot.calls() if call.status == 400 and "photos" not in call.error] == []
