"""Counting a game, renaming a person, and forgetting one."""

import re
import zlib

import msgspec
import pytest
from msgspec.structs import replace

from handlers import wiring
from handlers.ports import Unavailable
from handlers.screens import taps
from handlers.service import games, statistics, waiting
from handlers.storage.chats import GROUPS, Group
from handlers.storage.games import GAMES
from handlers.storage.records import CLUBS, RECORDS
from handlers.table import events
from handlers.table.people.club import UNRATED, Club
from handlers.table.people.record import Record, Score
from handlers.table.refusal import Denial
from handlers.table.seat import Person
from tests.handlers.denials import denial

DAY = 86_400


@pytest.fixture
def finished(bot):
    return bot.party().begin().play()


def count_again(party):
    """As after a crash between counting and noting it."""
    bot, game_id = party.bot, party.table.id
    stored = wiring.run(games.load(bot.services, game_id))
    wiring.run(
        games.amend(bot.services, stored, lambda table: table.with_bookkeeping(outbox=(events.Won(0),)))
    )
    wiring.run(bot.queue.wake(game_id, 0))
    bot.wait(1)
    assert not party.table.bookkeeping.outbox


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


def test_forget_asks_its_sender_and_then_leaves_them_in_no_lasting_record(bot):
    party = bot.party(2).begin().play()
    bob = party.users[1]
    party.say(bob, "/nextgame")

    def naming_bob():
        bodies = {
            key: repr(msgspec.msgpack.decode(zlib.decompress(item.body)))
            for key, item in bot.store.items.items()
        }
        return {key.sk for key, body in bodies.items() if "Bob" in body or str(bob.id) in body}

    ask = party.say(bob, "/forget")
    assert denial(party.tap(party.host, ask, "Yes")) is Denial.NOT_FOR_YOU
    assert {"club", "group", "record"} <= naming_bob()
    assert "erased" in party.tap(bob, ask, "Yes").text
    assert naming_bob() <= {"table", "delivery", "budget"}
    own = [item for key, item in bot.store.items.items() if str(bob.id) in key.pk]
    assert [round((item.expires - bot.time) / DAY) for item in own] == [1, 400]


@pytest.mark.slow
def test_a_new_name_shows_at_the_table_and_on_the_leaderboard(bot):
    party = bot.party(2).begin().play().begin()
    bob = party.users[1]
    bob.name = "Robert"
    party.lay(bob, 2)
    assert party.player(bob).name == "Robert"
    assert "Robert" in party.say(party.host, "/stats").text
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bob.name = "Bobby"
    party.say(bob, "/help")
    assert "Bobby" in party.say(party.host, "/stats").text


def test_stats_count_each_game_once_by_side_and_keep_computers_apart(bot, finished):
    count_again(finished)
    first = int(finished.view().winner == "creature")
    finished.begin(creature="computer").play()
    second = int(finished.view().winner == "hunted")
    text = finished.say(finished.host, "/stats").text
    assert f"People only: as the Creature {first}/1\n" in text
    assert f"With computers: as a Hunted {second}/1" in text
    as_creature, as_hunted = text.split("🏆")[1:]
    assert re.search(rf"1\. Ann \d+\? · {first}/1", as_creature)
    assert re.search(rf"Bob \d+\? · {1 - first + second}/2", as_hunted)

    elsewhere = bot.party()
    text = elsewhere.say(finished.host, "/stats").text
    assert "People only" in text
    assert "Bob" not in text


def test_forget_erases_a_record_and_no_retry_brings_it_back(bot, finished):
    bob = finished.users[1]
    finished.say(bob, "/nextgame")
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), "/forget"))
    finished.tap(bob, bot.people.sees(bob)[-1], "Yes")
    count_again(finished)
    assert "No finished games" in finished.say(bob, "/stats").text
    assert "Bob" not in finished.say(finished.host, "/stats").text
    assert str(bob.id) not in repr(GROUPS.decode(bot.store.items[GROUPS.key(finished.chat.id)]))
    assert "Bob" not in repr(RECORDS.decode(bot.store.items[RECORDS.key(bob.id)]))
    bot.wait(9 * DAY)
    count_again(finished)
    assert "No finished games" in finished.say(bob, "/stats").text


def test_a_late_copy_of_forget_erases_no_later_game(bot):
    party = bot.party(2)
    forget = bot.send(party.tapping(party.host, party.say(party.host, "/forget"), "Yes"))
    party.begin().play()
    bot.send(forget)
    assert "People only: as the Creature" in party.say(party.host, "/stats").text


def test_forget_with_more_words_erases_nothing(bot, finished):
    finished.say(finished.host, "/forget it")
    assert "People only: as" in finished.say(finished.host, "/stats").text


def test_leaving_is_not_a_way_to_a_clean_record(bot):
    party = bot.party().begin()
    bob = party.users.pop(1)
    party.say(bob, "/leave")
    party.play()
    assert "People only: as a Hunted 0/1" in party.say(bob, "/stats").text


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


def in_many_groups(bot, user, count):
    """Puts the person on each leaderboard and waiting list. Gives a function that lists the names there."""
    chats, services = tuple(range(-count, 0)), bot.services
    record = Record(user.name, tuple(Score(chat, False, False, 1, 1) for chat in chats), chats=chats)

    async def enter():
        for chat in chats:
            own = replace(record, scores=(record.scores[chat],))
            await CLUBS.write(services, chat, Club().with_record(user.id, own, chat, bot.time), 0)
            await GROUPS.write(services, chat, Group(chat, waiting=(Person(user.id, user.name),)), 0)
        await RECORDS.write(services, user.id, record, 0)

    def names():
        items = bot.store.items
        waiting = [one for chat in chats for one in GROUPS.decode(items[GROUPS.key(chat)]).waiting]
        clubs = [CLUBS.decode(items[CLUBS.key(chat)]) for chat in chats]
        return [one.name for one in (*waiting, *(one for club in clubs for one in club.leaders(UNRATED, 0)))]

    wiring.run(enter())
    return names


@pytest.mark.parametrize("groups", [45, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("erase", [True, False])
def test_someone_in_many_groups_is_forgotten_or_renamed_a_few_at_a_time(bot, monkeypatch, erase, groups):
    party, reads, get = bot.alone(), [], bot.store.get
    names = in_many_groups(bot, party.host, groups)
    ask = party.say(party.host, "/forget")
    monkeypatch.setattr(bot.store, "get", lambda key: reads.append(key) or get(key))
    if erase:
        party.tap(party.host, ask, "Yes")
    else:
        party.host.name = "Anna"
        party.say(party.host, "/help")
    assert len(reads) < 100
    bot.wait(120)
    assert names() == ([] if erase else ["Anna"] * 2 * groups)
    assert not bot.queue.pending


def test_an_erasure_that_fails_halfway_is_finished_without_another_tap(bot, monkeypatch):
    party = bot.alone()
    names = in_many_groups(bot, party.host, 3)
    tap = party.tapping(party.host, party.say(party.host, "/forget"), "Yes")

    async def fail(*_):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(waiting, "forget", fail)
        bot.send(tap, expect=503)
    assert names()
    bot.wait(60)
    assert names() == []


def test_a_change_of_name_that_an_erasure_overtakes_leaves_no_name(bot, monkeypatch):
    ann = bot.alone().host
    names, copy = in_many_groups(bot, ann, 1), statistics._copy_to_group

    async def overtaken(*arguments):
        monkeypatch.setattr(statistics, "_copy_to_group", copy)
        await statistics.forget(bot.services, ann.id, bot.time)
        await copy(*arguments)

    monkeypatch.setattr(statistics, "_copy_to_group", overtaken)
    wiring.run(statistics.rename(bot.services, Person(ann.id, "Anna")))
    bot.wait(1)
    assert names() == []


def test_someone_who_was_forgotten_and_left_is_not_brought_back_by_the_games_end(bot):
    party = bot.party().begin(clock=0)
    bob = party.users.pop(1)
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    party.say(bob, "/leave")
    party.play()
    record = wiring.run(RECORDS.get(bot.services, bob.id))
    assert (record.name, record.scores) == ("", ())
