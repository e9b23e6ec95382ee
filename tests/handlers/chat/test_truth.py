"""The bot says what the clock and the computer did, and each refusal names the real situation."""

from typing import get_args

import pytest
from msgspec.structs import replace

import game
from handlers import wiring
from handlers.screens import taps
from handlers.storage.chats import GROUPS
from handlers.storage.games import GAMES
from handlers.storage.records import RECORDS
from handlers.table.scene import ForcedMove, question
from handlers.table.turns import moves
from handlers.table.viewing import scene_for


def act(table, seat, verb, now):
    prompt = game.prompt(table.state, seat)
    action = next(option for option in prompt.options if option.verb is verb)
    return moves.answer(table, table.players[seat].user, seat, question(prompt), action.code, now)[0]


def test_a_decision_has_one_deadline_however_often_it_is_started_over(bot):
    table, now = bot.party(2).begin(clock=60).table, bot.time
    table = act(act(table, 0, game.Verb.READY, now), 1, game.Verb.LAY, now)
    public = scene_for(table, None)
    for step, verb in enumerate([game.Verb.PLACE, game.Verb.RESET] * 3):
        table = act(table, 0, verb, now + 9 * step)
        assert scene_for(table, None) == public


def test_picking_a_card_up_again_buys_no_time(bot):
    table, now = bot.party().begin(clock=60).table, bot.time
    again = act(act(table, 1, game.Verb.LAY, now + 20), 1, game.Verb.PICK_UP, now + 40)
    assert again.turns == table.turns


@pytest.mark.parametrize("board", ["text", "picture"])
def test_the_board_and_the_hand_say_that_time_ran_out(bot, board):
    party = bot.party(photos=board == "picture").begin(clock=60)
    party.lay(party.users[2], 2)
    party.choose(party.host, "ready")
    bot.wait(60)
    assert "Time ran out for 🦊Bob," in party.board.text
    assert "your time ran out" in party.panel(party.users[1]).text
    assert "ran out" not in party.panel(party.users[2]).text


@pytest.mark.parametrize("kind", ["window_missed", *get_args(ForcedMove)])
def test_a_missed_card_window_or_a_forced_move_is_told_only_to_its_player_except_giving_up(bot, kind):
    table, public = bot.party().begin().table.with_note(1, kind), kind == "had_to_give_up"
    assert [bool(scene_for(table, seat).notes) for seat in (None, 0, 1, 2)] == [public, public, True, public]


def rig(party, **state):
    table, key = party.table, GAMES.key(party.table.id)
    rigged = replace(table, state=replace(table.state, **state))
    wiring.run(GAMES.write(party.bot.services, table.id, rigged, party.bot.store.items[key].version))


def play_without(party, absent, until):
    while not until() and party.table.live:
        for user in party.users:
            if user is not absent and (update := party.tapper.next_update(user)):
                party.bot.send(update)
        party.bot.wait(10)


@pytest.mark.parametrize("button", ["Places", "Story", "hint"])
def test_a_seat_lost_to_the_clock_is_announced_and_any_tap_takes_it_back(bot, button):
    party = bot.party().begin(clock=60)
    play_without(party, party.host, lambda: party.player(party.host).presence == "away")
    bot.wait(10)
    (line,) = [line for line in party.board.text.splitlines() if "Missed 3" in line]
    assert all(words in line for words in ("Ann", "Any button", "The host is 🦊Bob"))
    party.tap(party.host, party.board, taps.Hint(party.table.id) if button == "hint" else button)
    assert party.player(party.host).presence == "here"
    bot.wait(5)
    assert "Missed 3" not in party.board.text


@pytest.mark.parametrize("how", ["left", "away", "idle"])
def test_the_ending_and_the_statistics_give_one_verdict(bot, monkeypatch, how):
    monkeypatch.setattr("handlers.table.turns.unattended.MISSES_TO_LOSE_SEAT", 999 if how == "idle" else 3)
    party = bot.party(3).begin(clock=60)
    bob = party.users[1]
    rig(party, rescue_left=5 if how == "away" else 2, assimilation_left=30)
    if how == "left":
        party.say(bob, "/leave")
    play_without(party, bob, lambda: False)
    bot.wait(60)
    assert party.view().winner == "hunted"
    winners = next(post for post in reversed(party.posts()) if "Victory" in post.text).text.splitlines()[1]
    assert ("Bob" in winners, "Cho" in winners) == (False, True)
    scores = [RECORDS.decode(bot.store.items[RECORDS.key(user.id)]).scores for user in party.users[1:]]
    assert [(score.wins, score.games, score.computers) for (score,) in scores] == [
        (0, 1, False),
        (1, 1, False),
    ]


def test_a_rematch_of_an_older_game_leaves_the_groups_settings_alone(bot):
    party = bot.party(2).begin(side="B")
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(60)
    ending = party.posts()[-1]
    party.open(side="A", clock=60)
    party.tap(party.host, party.lobby, taps.End(party.table.id, "yes"))
    party.tap(party.host, ending, "Rematch")
    assert party.table.settings.side == "B"
    remembered = GROUPS.decode(bot.store.items[GROUPS.key(party.chat.id)]).settings
    assert (remembered.side, remembered.clock) == ("A", 60)


def test_each_refusal_names_the_real_situation(bot):
    bot.publish_menus()
    party = bot.party().open()
    bob = party.users[1]
    assert "open right now" in party.say(party.admin, "/nextgame").text
    party.say(party.host, "/begin")
    bot.wait(30)
    assert party.table.id in party.say(bob, "/settings").text
    assert party.lay(party.admin, 2).text.startswith("You are not playing")
    assert "out of date" in party.tap(bob, party.board, taps.Lay(party.table.id, 99, 2)).text
    assert "Zed is not in this game" in party.say(party.host, "/kick Zed").text
    party.say(bob, "/leave")
    bot.wait(70)
    assert "already left" in party.say(bob, "/leave").text
    ask = party.say(party.host, "/end")
    party.tap(party.host, ask, "Yes")
    assert "is over" in party.tap(party.host, ask, "Keep playing").text
    bot.wait(60)
    ending = party.posts()[-1]
    party.tap(party.host, ending, "Rematch")
    assert "rematch is already open" in party.tap(party.users[2], ending, "Rematch").text


@pytest.mark.parametrize("way", ["/new", "button"])
def test_a_guided_game_is_dropped_only_after_asking(bot, way):
    solo = bot.alone()
    welcome = solo.say(solo.host, "/start")
    solo.tap(solo.host, welcome, taps.Solo("hunted"))
    for choice, stages in (
        ("Cancel", ["playing"]),
        ("Yes", ["ended", "lobby" if way == "/new" else "playing"]),
    ):
        bot.wait(30)
        if way == "/new":
            solo.say(solo.host, way)
        else:
            solo.tap(solo.host, welcome, taps.Solo("creature"))
        solo.tap(solo.host, solo.sees()[-1], choice)
        assert [table.stage for table in bot.tables()] == stages
