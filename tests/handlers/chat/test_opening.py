"""Opening a lobby, a guided game, a rematch or another table."""

import pytest

from handlers.screens import taps
from handlers.storage.records import RECORDS
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial
from tests.handlers.parties import another, at_leisure, table_of


@pytest.fixture
def two(bot):
    first = bot.party(2).begin(clock=0)
    first.tapper.game = first.table.id
    return first, another(first, "Xia", "Yul")


def test_a_rematch_does_not_seat_someone_who_has_left_the_group_since(bot):
    party = bot.party().begin()
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(30)
    ending = party.posts()[-1]
    bot.send(bot.people.leave(party.users[1], party.chat))
    party.tap(party.host, ending, "Rematch")
    assert party.table.stage == "lobby"
    assert {player.name for player in party.table.players} == {"Ann", "Cho"}


@pytest.mark.parametrize("language", ["en", "zh-hant"])
@pytest.mark.parametrize("side", ["hunted", "creature"])
def test_start_offers_a_guided_game_on_either_side(bot, side, language):
    solo = bot.alone(language)
    solo.chat.can_send_photos = False
    solo.tap(solo.host, solo.say(solo.host, "/start"), taps.Solo(side))
    assert solo.table.seat_of(solo.host.id) == (side == "hunted")
    assert "🎓" in solo.sees()[-1].text
    table = solo.play().table
    assert table.stage == "over"
    taught = solo.player(solo.host).learner.taught
    assert 6 <= len(taught) == len(set(taught))
    assert len(bot.api.world.taps) < 75
    assert RECORDS.key(solo.host.id) not in bot.store.items
    solo.say(solo.host, "/new")
    assert solo.table.settings.level == "normal"


def test_a_rematch_keeps_the_table_and_leaves_the_creature_to_the_lot(bot):
    party = bot.party().begin(computers=1, side="B")
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(30)
    ending = party.posts()[-1]
    assert denial(party.tap(party.admin, ending, "Rematch")) is Denial.NOT_IN_REMATCH
    party.tap(party.users[2], ending, "Rematch")
    assert denial(party.tap(party.users[1], ending, "Rematch")) is Denial.REMATCH_OPEN
    table = party.table
    assert (len(table.players), table.settings.side, table.host) == (4, "B", party.users[2].id)
    assert (table.lobby.creature, table.match) == ("random", None)


def test_someone_who_plays_alone_changes_sides_at_each_rematch(bot):
    solo = bot.alone()
    solo.tap(solo.host, solo.say(solo.host, "/start"), taps.Solo("hunted"))
    for seat in (0, 1):
        solo.tap(solo.host, solo.say(solo.host, "/end"), "Yes")
        solo.tap(solo.host, driver.latest(solo.sees(), taps.Rematch), "Rematch")
        assert driver.carried(solo.lobby, taps.StartMatch) == []
        solo.tap(solo.host, solo.lobby, "Begin")
        assert solo.table.seat_of(solo.host.id) == seat


def test_computer_players_of_a_rematch_give_way_although_they_have_played(bot):
    party = bot.party().begin(computers=4, pace="strict")
    at_leisure(party, lambda: party.view().round == 3)
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(30)
    party.tap(party.host, party.posts()[-1], "Rematch")
    bot.wait(30)
    party.tap(party.admin, party.lobby, "Join")
    assert (len(party.table.players), len(party.table.people)) == (7, 4)
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "remove"))
    assert (len(party.table.players), len(party.table.people)) == (6, 4)


@pytest.mark.parametrize(
    ("code", "language"), [("zh", "zh"), ("zh-hans", "zh_CN"), ("zh-TW", "zh"), ("de", "en"), (None, "en")]
)
def test_the_first_lobbys_author_decides_the_groups_language(bot, code, language):
    party = bot.party(language=code).open()
    party.tap(party.host, party.lobby, taps.End(party.table.id, "yes"))
    party.say(bot.people.user("Other", "en" if language == "zh" else "zh"), "/new")
    assert [table.settings.language for table in bot.tables()] == [language, language]


def test_new_beside_a_game_only_offers_and_a_doubled_tap_opens_one_table(bot):
    party = bot.party().begin()
    offer = party.say(party.admin, "/new")
    assert len(bot.tables()) == 1
    bot.send_together([party.tapping(user, offer, "Open another") for user in (party.admin, party.admin)])
    bot.wait(60)
    assert denial(party.tap(party.admin, offer, "Open another")) is Denial.JUST_OPENED
    lobbies = {post.buttons[0].data for post in party.posts() if driver.carried(post, taps.Lobby)}
    assert len(lobbies) == 1


@pytest.mark.parametrize(("clock", "warned"), [(180, True), (43200, False), (0, False)])
def test_the_offer_of_another_table_warns_if_a_quick_game_is_live(bot, clock, warned):
    party = bot.party(2).begin(clock=clock)
    assert ("slow each other" in party.say(party.admin, "/new").text) is warned


def test_a_chat_holds_four_tables_and_a_finished_one_frees_its_letter(bot, two):
    first, second = two
    for name in ("Cat", "Dan"):
        another(first, name, begin=False)
    assert [table.mark for table in bot.tables()] == list("ABCD")
    assert denial(first.say(first.admin, "/new")) is Denial.ROOM_FULL
    second.tap(second.host, second.say(second.host, "/end"), "Yes")
    assert table_of(another(first, "Eve", begin=False)).mark == "B"


def test_tables_are_told_apart_on_boards_and_hands(two):
    for party, mark in zip(two, "ⒶⒷ", strict=True):
        party.tap(party.host, party.board, taps.Hand(party.tapper.game))
        for message in (party.board, party.panel(party.host)):
            assert message.text.splitlines()[0].count(mark) == 1


def test_a_mention_says_which_table_it_is_for(bot):
    second = another(bot.party(2).begin(), "Xia", "Yul")
    bot.wait(130)
    assert bot.people.alerts(second.host)[-1].text.startswith("Ⓑ ⏰")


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
