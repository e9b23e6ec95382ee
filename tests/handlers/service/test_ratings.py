"""What finished games do to ratings, through the whole bot."""

import json

import pytest

from handlers import catchup, wiring
from handlers.chat import dispatch
from handlers.chat.incoming import updates
from handlers.i18n.translator import Translator
from handlers.ports import TelegramFault, Trouble, Unavailable
from handlers.screens import taps
from handlers.screens.ratings import hint_warning, signed
from handlers.service import statistics
from handlers.storage.records import CLUBS, RECORDS
from handlers.table.people.club import AS_CREATURE, AS_HUNTED
from handlers.table.people.rating import START, Rating
from handlers.table.people.record import OWN, Record, Score
from local import driver
from tests.handlers.service.test_statistics import count_again, rig

WARNING = hint_warning(Translator("en"))


def finish(party, winner):
    rig(
        party,
        **{"rescue_left": 1, "assimilation_left": 30}
        if winner == "hunted"
        else {"rescue_left": 99, "assimilation_left": 1},
    )
    party.play()
    assert party.view().winner == winner
    return party


def ending(party):
    return next(post for post in reversed(party.posts()) if "Victory" in post.text).text


def rating(party, user, group=None, creature=False):
    record = wiring.run(RECORDS.get(party.bot.services, user.id)) or Record()
    return record.rating(party.chat.id if group is None else group, creature=creature)


def shown(user, rating, before=START):
    return f"{user.name} {rating.points} ({signed(rating.points - before)})"


@pytest.mark.parametrize("photos", [False, True])
def test_the_ending_shows_each_change_from_the_moment_that_it_is_posted(bot, photos):
    party = finish(bot.party(photos=photos).begin(), "hunted")
    ratings = [rating(party, user, creature=user is party.host) for user in party.users]
    assert ratings[0].points < START < ratings[1].points
    assert all(shown(user, one) in ending(party) for user, one in zip(party.users, ratings, strict=True))
    endings = [call for call in bot.calls() if taps.encode(taps.Rematch(party.table.id)) in str(call.params)]
    assert [call.method for call in endings] == ["sendPhoto" if photos else "sendMessage"]
    assert rating(party, party.host) == Rating()


def test_a_retry_counts_the_same_once_even_if_the_chances_have_changed(bot, monkeypatch):
    party = bot.party().begin()
    bob, put, faults = party.users[1], bot.store.put, []

    async def fail_once(key, item):
        if key == RECORDS.key(bob.id) and not faults:
            faults.append(key)
            monkeypatch.setattr("game.ai.chances.opening_chance", lambda *_: 0.99)
            raise Unavailable
        await put(key, item)

    def send_until_taken(update):
        while not wiring.run(dispatch.handle(bot.services, updates.parse(json.dumps(update).encode()))):
            pass

    def wait_despite_faults(seconds):
        bot.time += seconds
        for game_id in bot.queue.take_due():
            while not wiring.run(catchup.wake(bot.services, game_id)):
                pass

    with monkeypatch.context() as patch:
        patch.setattr(bot.store, "put", fail_once)
        patch.setattr(bot, "send", send_until_taken)
        patch.setattr(bot, "wait", wait_despite_faults)
        finish(party, "hunted")
    count_again(party)
    assert faults
    assert rating(party, bob) == rating(party, party.users[2]) == rating(party, bob, OWN)
    assert rating(party, bob).games == rating(party, party.host, creature=True).games == 1
    assert shown(bob, rating(party, bob)) in ending(party)


def test_a_solo_game_counts_for_oneself_and_a_group_ranks_by_its_own_games(bot):
    solo = bot.alone()
    ann = solo.host
    finish(solo.begin(creature="computer", level="hard"), "hunted")
    own = rating(solo, ann, OWN)
    gain = signed(own.points - START)
    assert f"Your rating as a Hunted: {own.points} ({gain})" in ending(solo)
    assert f"Hunted: {own.points}? (last game {gain})" in solo.say(ann, "/stats").text
    party = bot.party(1)
    party.users, party.host = [ann], ann
    bot.people.join(ann, party.chat)
    finish(party.begin(creature="computer", level="easy"), "hunted")
    here = rating(party, ann)
    assert (here.games, rating(party, ann, OWN).games) == (1, 2)
    assert START < here.points < own.points < rating(party, ann, OWN).points
    assert shown(ann, here) in ending(party)
    assert f"1. Ann {here.points}? · 1/1" in party.say(ann, "/stats").text


def test_a_stopped_game_moves_nothing(bot):
    party = bot.party().begin()
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(60)
    assert rating(party, party.users[1]) == rating(party, party.host, creature=True) == Rating()


def test_a_guided_game_gives_hints_without_a_warning_and_moves_nothing(bot):
    solo = bot.alone()
    solo.tap(solo.host, solo.say(solo.host, "/start"), taps.Solo("hunted"))
    assert solo.tap(solo.host, solo.sees()[-1], taps.Hint(solo.table.id)).text.startswith("💡")
    assert not any(seat.warned_at for seat in solo.table.seats)
    finish(solo, "hunted")
    assert (rating(solo, solo.host, OWN), "🏅" in ending(solo)) == (Rating(), False)


@pytest.mark.parametrize("winner", ["hunted", "creature"])
def test_a_hint_forfeits_a_gain_and_spares_no_loss_but_its_warning_is_free(bot, winner):
    party = bot.party().begin()
    _, bob, cho = party.users
    assert party.hint(bob).text != WARNING
    assert party.tap(cho, party.board, taps.Hint(party.table.id)).text == WARNING
    finish(party, winner)
    assert rating(party, cho).points != START
    assert (
        rating(party, bob)
        == rating(party, bob, OWN)
        == (Rating() if winner == "hunted" else rating(party, cho))
    )
    assert ("Bob 1500 (no gain: took a hint)" in ending(party)) == (winner == "hunted")
    party.tap(bob, party.posts()[-1], taps.Rematch(party.table.id))
    assert party.table.stage == "lobby"
    assert not any(seat.hinted or seat.warned_at or seat.verdict for seat in party.table.seats)


def test_no_hint_is_taken_by_a_double_tap_a_second_copy_or_after_a_warning_that_was_lost(bot, monkeypatch):
    party = bot.party().begin()
    bob, hint = party.users[1], taps.Hint(party.table.id)

    async def lost(*_, **__):
        raise TelegramFault(Trouble.TAP_EXPIRED)

    with monkeypatch.context() as patch:
        patch.setattr(bot.services.telegram, "answer", lost)
        bot.send(party.tapping(bob, party.board, hint))
    bot.wait(10)
    both = [bot.send(party.tapping(bob, party.board, hint)) for _ in range(2)]
    assert [bot.people.answer_to(tap).text for tap in both] == [WARNING] * 2
    bot.wait(10)
    for tap in both:
        bot.send(tap)
    assert not party.table.seats[1].hinted
    assert party.tap(bob, party.board, hint).text != WARNING
    assert party.table.seats[1].hinted


def test_nobody_else_can_tell_that_a_hint_was_taken(bot):
    party = bot.party().begin(clock=0)
    bot.wait(60)
    calls = len(bot.api.calls)
    party.hint(party.users[1])
    bot.wait(60)
    assert {call.method for call in bot.calls(since=calls)} == {"answerCallbackQuery"}


@pytest.mark.parametrize("winner", ["hunted", "creature"])
@pytest.mark.parametrize("how", ["leaves", "is replaced", "leaves and is removed", "is removed"])
def test_leaving_gains_nothing_and_spares_no_loss(bot, how, winner):
    party = bot.party(4)
    dee = party.users.pop()
    bob, game_id = party.begin().users.pop(1), party.table.id
    if how != "is removed":
        party.say(bob, "/leave")
    if "removed" in how:
        party.tap(party.host, party.board, taps.Kick(game_id, bob.id))
    if how == "is replaced":
        party.say(dee, "/join")
        party.tap(party.host, party.board, taps.Admit(game_id, dee.id, 1))
        party.users.append(dee)
        party.play(until=lambda: (asked := party.view(dee).prompt) and asked.awaited)
        assert party.tap(dee, party.board, taps.Hint(game_id)).text.startswith("💡")
        assert not party.table.seats[1].warned_at
    finish(party, winner)
    loses = winner == "creature" and how != "is removed"
    assert rating(party, bob) == (rating(party, party.users[1]) if loses else Rating())
    assert ("Bob 1500 (no gain: absent)" in ending(party)) == (winner == "hunted" and how != "is removed")
    assert rating(party, dee) == Rating()


def test_a_host_who_removes_themselves_still_takes_the_loss(bot):
    party = bot.party().begin()
    ann = party.users.pop(0)
    party.tap(ann, party.board, taps.Kick(party.table.id, ann.id, ann.id, 1))
    party.host = party.users[0]
    finish(party, "hunted")
    assert rating(party, ann, creature=True).points < START


def test_forget_erases_every_rating_and_a_game_that_was_left_shows_none(bot):
    party = finish(bot.party().begin(), "hunted").begin()
    bob = party.users.pop(1)
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    party.say(bob, "/leave")
    finish(party, "creature")
    assert rating(party, bob) == rating(party, bob, OWN) == Rating()
    assert "Bob" not in ending(party).partition("🏅")[2].splitlines()[0]
    assert "Bob" not in repr(wiring.run(CLUBS.get(bot.services, party.chat.id)))


def test_ratings_outlast_a_new_name_and_the_groups_upgrade(bot):
    party = finish(bot.party(2, supergroup=False).begin(), "hunted")
    bob, group = party.users[1], party.chat.id
    first = rating(party, bob)
    party.chat, notices = bot.people.upgrade(party.admin, party.chat)
    for notice in notices:
        bot.send(notice)
    party.tapper.chat = party.chat
    bob.name = "Robert"
    finish(party.begin(), "hunted")
    second = rating(party, bob, group)
    assert (second.games, party.chat.id != group) == (2, True)
    assert shown(bob, second, first.points) in ending(party)
    club = wiring.run(CLUBS.get(bot.services, group))
    assert [(one.name, one.points) for one in club.leaders(AS_HUNTED, bot.time)] == [
        ("Robert", second.points)
    ]
    assert [one.games for one in club.leaders(AS_CREATURE, bot.time)] == [2]


def test_a_damaged_record_costs_the_others_nothing(bot):
    party = bot.party().begin()
    _, bob, cho = party.users
    wiring.run(RECORDS.write(bot.services, bob.id, Record(), 0))
    bot.store.items[RECORDS.key(bob.id)] = bot.store.items[RECORDS.key(bob.id)]._replace(body=b"?")
    finish(party, "hunted")
    assert shown(cho, rating(party, cho)) in ending(party)
    assert not party.table.bookkeeping.outbox


def test_a_rematch_that_seats_someone_who_was_forgotten_does_not_bring_them_back(bot):
    party = finish(bot.party().begin(clock=60), "hunted")
    bob = party.users.pop(1)
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    party.tap(party.host, driver.latest(party.sees(), taps.Rematch), taps.Rematch(party.table.id))
    for verb in ("volunteer", "begin"):
        party.tap(party.host, party.lobby, taps.Lobby(party.table.id, verb))
    finish(party, "creature")
    assert party.player(bob).plays
    record = wiring.run(RECORDS.get(bot.services, bob.id))
    assert record == Record(forgotten_at=record.forgotten_at)
    assert "Bob" not in repr(wiring.run(CLUBS.get(bot.services, party.chat.id)))


def test_someone_who_was_forgotten_and_plays_on_is_rated_anew(bot):
    party = bot.party().begin()
    bob = party.users[1]
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    assert rating(finish(party, "creature"), bob).games == 1


def test_an_erasure_that_overtakes_the_count_of_a_game_leaves_no_name(bot):
    party = bot.party().begin()
    bob, get, overtaken = party.users[1], bot.store.get, []

    async def erase_before_the_club_is_read(key):
        if key == CLUBS.key(party.chat.id) and not overtaken:
            overtaken.append(key)
            await statistics.forget(bot.services, bob.id, bot.time)
        return await get(key)

    bot.store.get = erase_before_the_club_is_read
    finish(party, "hunted")
    club = repr(wiring.run(CLUBS.get(bot.services, party.chat.id)))
    assert ("Bob" in club, "Cho" in club) == (False, True)


def test_an_erasure_of_long_ago_does_not_spare_the_loss_of_someone_who_leaves_at_once(bot):
    party = bot.party().begin()
    bob = party.users.pop(1)
    record = Record("Bob", (Score(0, creature=False, computers=True, games=1),), forgotten_at=bot.time - 99)
    wiring.run(RECORDS.write(bot.services, bob.id, record, 0))
    party.say(bob, "/leave")
    assert rating(finish(party, "creature"), bob).points < START


def test_a_game_that_did_not_bring_someone_back_is_not_counted_once_a_later_one_has(bot):
    party = bot.party().begin()
    bob = party.users.pop(1)
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    party.say(bob, "/leave")
    skipped = finish(party, "creature").table
    erased = wiring.run(RECORDS.get(bot.services, bob.id))
    later = Score(0, creature=False, computers=True, games=1)
    back = erased.with_result("later", skipped.ended_at + 1, later, bot.time)
    wiring.run(RECORDS.edit(bot.services, bob.id, lambda _: back))
    assert not wiring.run(statistics.is_uncounted(bot.services, skipped))
    count_again(party)
    assert wiring.run(RECORDS.get(bot.services, bob.id)) == back
