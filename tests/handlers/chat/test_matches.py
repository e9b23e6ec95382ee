"""Matches, through the real entries."""

import random

import pytest
from msgspec.structs import replace

from handlers import wiring
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.match import Entrant, Match
from handlers.table.people import matches
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial
from tests.handlers.hurry import HurriedTapper


def press(party, user, message, kind):
    answer = party.tap(user, message, driver.carried(message, kind)[0][0])
    party.bot.wait(30)
    return answer


def play(party):
    """Begin the open lobby's game, and hurry to its end. Gives the ending."""
    party.tapper = HurriedTapper(party.bot.people, party.chat, random.Random(2))
    party.tapper.game = party.table.id
    party.tap(party.admin, party.lobby, taps.Lobby(party.table.id, "begin"))
    party.bot.wait(10)
    party.play()
    return driver.latest(party.sees(), taps.Replay)


def short_match(bot, size=3, **group):
    party = bot.party(size, **group).open(head_start=-3)
    press(party, party.host, party.lobby, taps.StartMatch)
    return party


def podiums(party):
    return [post for post in party.posts() if post.text.startswith("🏆") and "the match!" in post.text]


@pytest.mark.slow
@pytest.mark.parametrize("photos", [True, False])
def test_a_whole_match_ends_with_one_podium_and_old_buttons_never_bring_back_an_old_score(bot, photos):
    party, endings, totals = short_match(bot, photos=photos), [], {}
    for number in range(3):
        if endings:
            assert podiums(party) == []
            press(party, party.users[number], endings[0], taps.Rematch)
            assert party.table.match.games == number
            assert denial(press(party, party.host, endings[0], taps.Rematch)) is Denial.REMATCH_OPEN
        endings.append(play(party))
        state, (creature, *hunted) = party.table.state, party.table.players
        stake = state.rescue_left if state.winner == "creature" else -state.assimilation_left
        for player, gain in ((creature, 2 * stake), *((one, -stake) for one in hunted)):
            totals[player.name] = total = totals.get(player.name, 0) + gain
            shown = f"{total:+}".replace("-", "−") if total else "±0"
            assert f"{player.name}\xa0{shown}" in endings[-1].text
    assert {table.players[0].name for table in bot.tables()} == {"Ann", "Bob", "Cho"}
    party.say(party.host, "/board")
    (podium,) = podiums(party)
    assert podium.key > endings[-1].key
    assert max(totals, key=totals.get) in podium.text.splitlines()[0]
    assert ("photo" in podium.extra, "🥇" in podium.text) == (photos, not photos)
    assert denial(press(party, party.host, endings[0], taps.Rematch)) is Denial.MATCH_OVER
    press(party, party.host, endings[-1], taps.Rematch)
    assert party.table.match == Match()


@pytest.mark.slow
def test_the_game_just_played_counts_once_however_many_make_it_a_match(bot):
    party = bot.party(2).open(head_start=-3)
    ending, first = play(party), party.table
    updates = [party.tapping(user, ending, taps.StartMatch(first.id)) for user in party.users]
    bot.send_together([*updates, updates[0]])
    bot.send(updates[1])
    bot.wait(60)
    lobbies = [driver.carried(post, taps.Lobby) for post in party.posts()]
    (lobby_id,) = [buttons[0][1].game for buttons in lobbies if buttons]
    table = next(table for table in bot.tables() if table.id == lobby_id)
    assert {one.user: one.points for one in table.match.entrants} == matches.points(first)
    assert (table.match.games, table.lobby.creature) == (1, first.players[1].user)
    assert "after game 1 of 2" in driver.latest(party.sees(), taps.Replay).text


@pytest.mark.slow
def test_a_match_outlasts_an_expired_lobby_and_another_game_and_can_be_ended_early(bot):
    party = short_match(bot)
    first = play(party)
    press(party, party.host, first, taps.Rematch)
    score = party.table.match
    bot.wait(3 * 86_400)
    closed = party.posts()[-1]
    party.say(party.host, "/new")
    assert party.table.match is None
    party.tap(party.host, party.lobby, taps.End(party.table.id, "yes"))
    press(party, party.admin, closed, taps.Rematch)
    assert party.table.match == score
    press(party, party.admin, party.lobby, taps.EndMatch)
    party.tap(party.admin, party.posts()[-1], "Cancel")
    party.tap(party.admin, party.lobby, "Leave")

    press(party, party.host, play(party), taps.Rematch)
    assert denial(press(party, party.users[1], party.lobby, taps.EndMatch)) is Denial.HOST_ONLY
    press(party, party.host, first, taps.EndMatch)
    assert podiums(party) == []
    press(party, party.host, party.posts()[-1], taps.ReallyEndMatch)
    assert party.table.stage == "ended"
    assert ["after 2 games" in podium.text for podium in podiums(party)] == [True]


def between_games(bot, games):
    """A match in which this many games have counted and the next was stopped, and that game's last post."""
    party = short_match(bot)
    stored = wiring.run(GAMES.read(bot.services, party.table.id))
    score = Match(tuple(Entrant(user.id, user.name) for user in party.users), games)
    wiring.run(GAMES.write(bot.services, party.table.id, replace(stored.value, match=score), stored.version))
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "begin"))
    party.tap(party.host, party.posts()[-1], taps.End(party.table.id, "yes"))
    bot.wait(60)
    return party, party.posts()[-1]


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize("lead", [-90, -40, -15, 0, 15, 90])
def test_ending_a_match_as_someone_taps_next_game_either_ends_it_or_goes_on(bot, games, lead):
    party, stopped = between_games(bot, games)
    assert "counts for no rating or score" in stopped.text
    end = party.tapping(party.host, stopped, taps.ReallyEndMatch(party.table.id, party.host.id))
    go_on = party.tapping(party.users[1], stopped, taps.Rematch(party.table.id))
    order = 1 if lead > 0 else -1
    ended, _ = bot.send_together([end, go_on][::order], delay=abs(lead))[::order]
    bot.wait(60)
    was_ended = ended.text == "The match is over."
    goes_on = any(table.live and table.match for table in bot.tables())
    assert goes_on != was_ended
    assert len(podiums(party)) == (was_ended and games > 1)
    assert not (podiums(party) and driver.latest(party.sees(), taps.Lobby))


def test_a_match_is_not_ended_at_a_table_that_it_has_left_since_that_was_read(bot, monkeypatch):
    party, stopped = between_games(bot, 2)
    game_id, read = party.table.id, wiring.run(GAMES.read(bot.services, party.table.id))
    press(party, party.users[1], stopped, taps.Rematch)

    async def as_it_was(context):
        return context.at(read)

    monkeypatch.setattr("handlers.chat.matches.at_latest_of_match", as_it_was)
    answer = party.tap(party.host, stopped, taps.ReallyEndMatch(game_id, party.host.id))
    bot.wait(60)
    assert (denial(answer), podiums(party), party.table.match.games) == (Denial.REMATCH_OPEN, [], 2)


def test_the_host_switches_a_match_on_and_off_in_the_lobby_with_one_tap_each(bot):
    party = bot.party().open()
    plain = party.lobby
    assert denial(press(party, party.users[1], plain, taps.StartMatch)) is Denial.HOST_ONLY
    press(party, party.host, plain, taps.StartMatch)
    assert party.table.match == Match()
    press(party, party.host, party.lobby, taps.EndMatch)
    assert (party.lobby.text, party.lobby.buttons) == (plain.text, plain.buttons)


def test_a_private_chat_has_no_matches(bot):
    solo = bot.alone()
    solo.say(solo.host, "/new")
    assert denial(solo.tap(solo.host, solo.lobby, taps.StartMatch(solo.table.id))) is Denial.GROUPS_ONLY


@pytest.mark.slow
@pytest.mark.parametrize("closes_a_lobby", [False, True])
def test_a_match_that_waits_goes_on_after_its_group_is_upgraded(bot, closes_a_lobby):
    party = short_match(bot, supergroup=False)
    ending = play(party)
    if closes_a_lobby:
        press(party, party.host, ending, taps.Rematch)
        bot.wait(2 * 24 * 3600)
        assert not party.table.live
    party.chat, notices = bot.people.upgrade(party.admin, party.chat)
    for notice in notices:
        bot.send(notice)
    bot.wait(30)
    press(party, party.host, driver.latest(party.sees(), taps.Rematch), taps.Rematch)
    assert (party.table.live, party.table.match.games, party.table.room.chat) == (True, 1, party.chat.id)


def test_a_closed_lobby_whose_match_had_no_game_is_not_posted_in_the_supergroup(bot):
    party = short_match(bot, supergroup=False)
    bot.wait(2 * 3600)
    assert (party.table.live, party.table.match) == (False, Match())
    party.chat, notices = bot.people.upgrade(party.admin, party.chat)
    for notice in notices:
        bot.send(notice)
    bot.wait(30)
    assert (party.table.room.chat, party.posts()) == (party.chat.id, [])


def test_a_waiting_match_gives_up_on_a_chat_that_refuses_posts_and_later_posts_its_lobby_once(bot):
    party, stopped = between_games(bot, 1)
    press(party, party.host, stopped, taps.Rematch)
    bot.people.delete(party.lobby)
    party.chat.write_error = "not enough rights to send text messages to the chat"
    bot.wait(3 * 3600)
    assert (party.table.live, bot.queue.pending) == (False, [])
    party.chat.write_error = None
    for _ in range(2):
        party.say(party.host, "/help")
        bot.wait(3600)
    assert (sum("the match can go on" in post.text for post in party.posts()), bot.queue.pending) == (1, [])
