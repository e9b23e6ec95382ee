import pytest
from msgspec.structs import replace

import game
from handlers.delivery.record import DELIVERIES
from handlers.limits import MOST_HOPS
from handlers.ports import Conflict
from handlers.screens import taps
from handlers.table.turns import play
from local import driver
from tests.game.scenario import Scenario

DAY = 86_400


def reminders(party):
    return [message for message in party.posts() if message.text.startswith("⏰")]


def at_a_window(party):
    party.play(until=lambda: party.view().window is not None)
    return game.waiting_for(party.table.state)


@pytest.mark.parametrize("seconds", [60, 180, 43200])
def test_the_board_shows_the_deadline_and_then_the_computer_decides_once(bot, seconds):
    party = bot.party().begin(clock=seconds)
    ann, bob, cho = party.users
    (deadline,) = {party.table.deadline(turn) for turn in party.table.turns}
    assert deadline == pytest.approx(bot.time - 10 + seconds, abs=1)
    assert f'unix="{deadline}"' in party.board.html
    party.choose(ann, "ready")
    party.lay(bob, 2)
    bot.wait(deadline - bot.time - 1)
    assert party.laid(cho) == ()
    (reminder,) = reminders(party)
    bot.wait(2)
    assert len(party.laid(cho)) == 1
    assert [(player.missed, player.presence) for player in party.table.players] == [(0, "here")] * 2 + [
        (1, "here")
    ]
    assert reminder not in reminders(party)
    # A slow table is alerted as the turn begins, which was before Bob moved.
    mentioned = [f"tg://user?id={user.id}" in reminder.html for user in party.users]
    assert mentioned == [False, seconds > 3600, True]


def test_the_default_is_three_minutes_and_with_the_clock_off_nothing_happens(bot):
    assert bot.party().open().table.settings.clock == 180
    party = bot.party().begin(clock=0)
    bot.wait(6 * DAY)
    assert (party.table.log, reminders(party), bot.queue.pending) == ((), [], [])
    assert "tg-time" not in party.board.html


@pytest.mark.parametrize(("seconds", "window"), [(60, 20), (180, 30), (43200, 7200)])
def test_a_window_is_shorter_and_its_seats_pass_uncounted(bot, seconds, window):
    party = bot.party(4).begin(clock=seconds, pace="strict")
    asked = at_a_window(party)
    done = len(party.table.log)
    assert {round(party.table.deadline(turn) - bot.time - 0.5, -1) for turn in party.table.turns} == {window}
    bot.wait(window - 4)
    sent = reminders(party)
    assert [reminder.html.count("tg://user") for reminder in sent] == [len(asked)] * (window > 3600)
    bot.wait(6)
    assert {(action.seat, action.verb) for action in party.table.log[done : done + len(asked)]} == {
        (seat, game.Verb.PASS) for seat in asked
    }
    assert {player.missed for player in party.table.players} == {0}
    assert not [reminder for reminder in reminders(party) if reminder in sent]


def test_three_misses_in_a_row_lose_the_seat_until_a_tap(bot):
    party = bot.party().begin(clock=60)
    sleeper = party.users.pop()
    party.play(until=lambda: party.player(sleeper).missed == 2)
    party.users.append(sleeper)
    party.play(until=lambda: party.player(sleeper).missed == 0)
    party.users.pop()
    party.play(until=lambda: party.player(sleeper).presence == "away")
    assert party.player(sleeper).missed == 3

    began, in_round = bot.time, party.view().round
    party.play(until=lambda: party.view().round == in_round + 2)
    assert bot.time - began < 120, "nobody waits for an absent player"
    assert "Cho🤖" in party.board.text
    (button,) = [m for m in party.sees(sleeper) if m.ephemeral][-1].buttons
    party.tap(sleeper, party.board, button)
    assert (party.player(sleeper).presence, party.player(sleeper).missed) == ("here", 0)


def test_with_everyone_away_the_game_pauses_costs_nothing_and_resumes(bot):
    party = bot.party().begin(computers=1)
    bot.wait(2 * 3600)
    assert party.table.pause
    assert "paused" in party.board.text.lower()
    before, calls = bot.snapshot(), len(bot.api.calls)
    bot.wait(6 * DAY)
    assert (bot.snapshot(), len(bot.api.calls), bot.queue.pending) == (before, calls, [])
    party.show_hand(party.users[1])
    assert not party.table.pause
    party.users = [party.users[1]]
    party.host = party.users[0]
    assert party.play().table.stage == "over"


def test_a_long_paused_game_expires(bot):
    party = bot.party().begin()
    bot.wait(8 * DAY)
    assert "no longer here" in party.show_hand(party.host).text
    party.say(party.host, "/new")
    assert party.table.stage == "lobby"


def test_the_creature_and_host_leaves_and_the_role_passes_on(bot):
    party = bot.party().begin()
    ann, bob, _ = party.users
    assert "The host is Bob" in party.say(ann, "/leave").text
    assert (party.table.host, party.player(ann).presence) == (bob.id, "left")
    assert 0 not in game.waiting_for(party.table.state)
    party.say(ann, "/join")
    assert (party.table.host, party.player(ann).presence) == (bob.id, "here")


def test_a_curious_tap_on_a_place_does_not_undo_leaving(bot):
    party = bot.party().begin()
    bob = party.users[1]
    party.say(bob, "/leave")
    assert "You have left" in party.lay(bob, 1).text
    assert party.player(bob).presence == "left"
    party.show_hand(bob)
    assert party.player(bob).presence == "here"


def test_a_host_who_is_away_passes_the_role_on_and_is_not_in_the_rematch(bot):
    party = bot.party().begin(clock=60)
    ann = party.users.pop(0)
    party.host = party.users[0]
    party.play()
    assert (party.table.host, party.player(ann).presence) == (party.host.id, "away")
    assert "People only: as" in party.say(party.host, "/stats").text
    party.tap(party.host, driver.latest(party.sees(), taps.Rematch), "Rematch")
    assert [player.name for player in party.table.players] == ["Bob", "Cho"]


@pytest.mark.parametrize(("clock", "hours"), [(180, 2), (0, 25)])
def test_a_game_that_everyone_has_drifted_from_gives_way_to_a_new_one(bot, clock, hours):
    party = bot.party().begin(clock=clock)
    bot.wait(1800)
    assert "already a game" in party.say(party.users[1], "/new").text
    bot.wait(hours * 3600)
    party.say(party.users[1], "/new")
    assert [table.stage for table in bot.tables()] == ["ended", "lobby"]


@pytest.mark.parametrize("how", ["button", "reply", "name"])
def test_a_kicked_player_is_replaced_and_cannot_return(bot, how):
    party = bot.party().begin()
    ann, bob, cho = party.users
    assert "Only the host" in party.say(cho, "/kick Bob").text
    if how == "button":
        party.tap(party.admin, party.say(party.admin, "/kick"), "Bob")
    elif how == "reply":
        party.say(ann, "/kick", reply_to=party.say(bob, "brb"))
    else:
        party.say(ann, "/kick  bob")
    assert (party.player(bob).presence, len(party.laid(bob))) == ("kicked", 1)
    assert "removed" in party.show_hand(bob).text
    assert "removed" in party.say(bob, "/join").text
    assert "🃏" not in [m for m in party.sees(bob) if m.ephemeral][-1].text


def test_when_everyone_has_left_a_new_game_may_replace_it(bot):
    party = bot.party(2).begin()
    for user in party.users:
        party.say(user, "/leave")
    assert party.table.pause
    party.say(party.admin, "/new")
    assert [table.stage for table in bot.tables()] == ["ended", "lobby"]


def test_end_is_for_the_host_and_asks_first(bot):
    party = bot.party().begin()
    assert "Only the host" in party.say(party.users[1], "/end").text
    party.tap(party.host, party.say(party.host, "/end"), "Keep playing")
    assert party.table.stage == "playing"
    party.tap(party.host, party.say(party.host, "/end"), "Yes")
    bot.wait(3600)
    assert (party.table.stage, party.board, bot.queue.pending) == ("ended", None, [])
    assert party.posts()[-1].button("Rematch")
    assert not any(m.buttons for user in party.users for m in party.sees(user) if m.ephemeral)
    assert (
        "played to its end" in party.tap(party.host, party.posts()[-1], taps.Replay(party.table.id, 0)).text
    )


def test_a_chain_of_wake_ups_is_bounded_and_a_tap_restarts_it(bot, log):
    party = bot.party().begin(clock=0)
    bot.api.fail_next("editMessageText", times=MOST_HOPS + 50)
    party.lay(party.users[1], 1)
    bot.wait(3 * DAY)
    assert bot.queue.pending == []
    assert MOST_HOPS <= bot.wakeups <= MOST_HOPS + 20
    assert any("too many wake-ups" in line for line in log)
    party.lay(party.users[2], 1)
    bot.wait(DAY)
    assert "Waiting for 👾Ann" in party.board.text


def test_a_wake_up_that_loses_races_queues_only_one_more(bot, monkeypatch):
    party = bot.party().begin(clock=0)
    bot.wait(60)
    bot.api.fail_next("editMessageText")
    party.lay(party.users[1], 1)
    put, races = bot.store.put, [Conflict] * 5

    async def lose_races(key, item):
        if key.sk == DELIVERIES.sk and races:
            raise races.pop()
        await put(key, item)

    monkeypatch.setattr(bot.store, "put", lose_races)
    queued = len(bot.queue.pending)
    bot.queue.pending.insert(0, (bot.time, party.table.id))
    bot.wait(0)
    assert len(races) < 5
    assert len(bot.queue.pending) == queued + 1


def test_force_field_gives_a_fresh_clock_to_a_hunted_who_had_not_laid_a_card(bot):
    scenario = Scenario(hunted=2).give(0, game.Card.FORCE_FIELD).do(1, game.Verb.LAY, game.Place.LAIR)
    scenario.do(0, game.Verb.PLAY, card=game.Card.FORCE_FIELD)
    table = play.settle(replace(bot.party().begin().table.finished("playing", 0), state=scenario.state), 0)
    table = play.settle(play.apply(table, game.legal_actions(table.state, 0)[0]), 170)
    assert {turn.seat: table.deadline(turn) for turn in table.turns if turn.seat} == {1: 351, 2: 351}
