import math
import re

import pytest

from handlers.chat.commands import COMMANDS
from handlers.screens import taps
from handlers.table.settings import Settings
from local import driver


@pytest.mark.parametrize("text", ["/NEW", "/new@NotAloneBot", "/new@notalonebot", "  /new   now ", "／new"])
def test_ways_to_write_a_command(bot, text):
    party = bot.party()
    party.say(party.host, text)
    assert party.lobby is not None


@pytest.mark.parametrize("text", ["/new@OtherBot", "/newer", "new", "what does /new do?", "/"])
def test_what_is_not_for_us_is_ignored(bot, text):
    party = bot.party()
    party.say(party.host, text)
    assert (party.posts(), bot.store.items) == ([], {})


def test_an_unknown_command_addressed_to_us_gets_help(bot):
    party = bot.party()
    assert "/new" in party.say(party.host, "/play@NotAloneBot").text
    solo = bot.alone()
    assert "/start" in solo.say(solo.host, "hello?").text


def test_added_to_a_group_the_bot_says_in_two_lines_how_to_start(bot):
    party = bot.party(with_bot=False)
    for update in (
        *bot.people.add_bot(party.host, party.chat),
        bot.people.promote_bot(party.admin, party.chat),
    ):
        bot.send(update)
    party.say(party.host, "/start@NotAloneBot true")
    (greeting,) = party.posts()
    assert len(greeting.text.splitlines()) == 2
    assert "/new@NotAloneBot" in greeting.text


@pytest.mark.parametrize(
    ("code", "language"), [("zh", "zh"), ("zh-hans", "zh_CN"), ("zh-TW", "zh"), ("de", "en"), (None, "en")]
)
def test_the_first_lobbys_author_decides_the_groups_language(bot, code, language):
    party = bot.party(language=code).open()
    party.tap(party.host, party.lobby, taps.End(party.table.id, "yes"))
    party.say(bot.people.user("Other", "en" if language == "zh" else "zh"), "/new")
    assert [table.settings.language for table in bot.tables()] == [language, language]


def test_the_lobby_keeps_its_settings_behind_one_button_where_each_is_explained(bot):
    party = bot.party().open()
    plain = party.lobby
    assert driver.carried(plain, taps.Set) == []
    assert "Only the host" in party.tap(party.users[1], plain, "Settings").text
    party.tap(party.host, plain, "Settings")
    bot.wait(10)
    buttons = [button for button, _ in driver.carried(party.lobby, taps.Set)]
    explained = dict(line.split(" · ") for line in party.lobby.text.splitlines()[1:])
    assert list(explained) == [button.text for button in buttons]
    assert len(buttons) == len(set(Settings.__struct_fields__) - {"zone", "quiet"})

    party.tap(party.admin, party.lobby, "Join")
    party.tap(party.host, party.lobby, taps.Set(party.table.id, "clock", "43200"))
    bot.wait(10)
    assert "/quiet" in party.lobby.text
    party.tap(party.host, party.lobby, "Back")
    bot.wait(10)
    assert party.lobby.buttons == plain.buttons
    assert set(party.lobby.text.splitlines()) - set(plain.text.splitlines()) == {
        "Players 4/7",
        "• Admin",
        "⏱ 12 h",
    }


@pytest.mark.parametrize("language", ["en", "zh-hant", "zh-hans"])
def test_help_fits_one_screen_and_every_command_in_it_exists(bot, language):
    for party in (bot.party(language=language), bot.alone(language)):
        text = party.say(party.host, "/help").text
        widths = [sum(1 + (ord(c) > 0x2E80) for c in line) for line in text.splitlines()]
        assert sum(math.ceil(width / 36) for width in widths) <= 20, "lines on a phone"
        assert set(re.findall(r"/([a-z]+)", text)) <= set(COMMANDS)


def test_each_setting_has_a_button_and_the_group_remembers_it(bot):
    party = bot.party().open()
    party.tap(party.host, party.lobby, "Settings")
    for button in party.lobby.buttons:
        if isinstance(taps.decode(button.data), taps.Set):
            assert len(party.tap(party.host, party.lobby, button).text.splitlines()) == 2
    chosen = Settings(
        "zh", "rulebook", "B", True, "strict", 60, "hard", False, "private", "text", "two", claims=False
    )
    assert party.table.settings == chosen
    party.say(party.host, "/begin")
    options = party.view().options
    assert (options.edition, options.side, options.expert, options.pace) == ("rulebook", "B", True, "strict")
    party.tap(party.host, party.posts()[0], taps.End(party.table.id, "yes"))
    bot.wait(90 * 86_400)
    party.say(party.users[1], "/new")
    assert party.table.settings == chosen


def test_rules_are_fixed_once_the_game_begins_but_the_clock_is_not(bot):
    party = bot.party().begin()
    assert "already begun" in party.tap(party.host, party.board, taps.Set(party.table.id, "side", "B")).text
    party.tap(party.host, party.say(party.host, "/settings"), "3 min")
    assert {round(party.table.deadline(turn) - bot.time, -1) for turn in party.table.turns} == {60}


def test_a_used_question_is_removed_and_private_settings_show_the_new_value(bot):
    party = bot.party().begin()
    posts = party.posts()
    for command, button in (("/settings", "Hints"), ("/kick", "Nobody"), ("/end", "Keep playing")):
        party.tap(party.host, party.say(party.host, command), button)
    assert [message.key for message in party.posts()] == [message.key for message in posts]
    bot.publish_menus()
    party.tap(party.host, party.say(party.host, "/settings"), "Hints: off")
    assert party.sees()[-1].button("Hints: on")


def test_who_is_the_creature(bot):
    party = bot.party().open()
    party.tap(party.users[2], party.lobby, "👾 Me")
    party.say(party.host, "/begin")
    assert party.table.players[0].user == party.users[2].id

    party = bot.party().begin(creature="computer")
    assert [player.user for player in party.table.players] == [None, *(user.id for user in party.users)]

    drawn = {bot.party().begin(computers=2, creature="random").table.players[0].name for _ in range(12)}
    assert drawn == {"Ann", "Bob", "Cho"}


def test_computers_come_and_go_and_give_way_to_people(bot):
    party = bot.party(1).open()
    assert "takes 2 players" in party.tap(party.host, party.lobby, "Begin").text
    assert "no computer" in party.tap(party.host, party.lobby, "− Computer").text
    answers = [party.tap(party.host, party.lobby, "+ Computer").text for _ in range(7)]
    assert "full" in answers[-1]
    party.say(bot.people.user("Late"), "/join")
    party.tap(party.host, party.lobby, "− Computer")
    assert (len(party.table.people), len(party.table.players)) == (2, 6)


def test_the_host_leaves_a_lobby_and_the_last_one_out_closes_it(bot):
    party = bot.party(2).open()
    party.tap(party.host, party.lobby, "👾 Me")
    party.tap(party.host, party.lobby, "Leave")
    assert (party.table.host, party.table.lobby.creature) == (party.users[1].id, "random")
    party.say(party.users[1], "/leave")
    bot.wait(10)
    assert (party.table.stage, party.lobby) == ("ended", None)


def test_a_person_may_sit_in_two_groups(bot):
    first, second = bot.party(2).begin(), bot.party(2)
    bob = second.users[1] = first.users[1]
    second.begin()
    first.lay(bob, 1)
    second.lay(bob, 2)
    assert (first.laid(bob), second.laid(bob)) == ((1,), (2,))


def test_a_redelivered_command_counts_once(bot):
    party = bot.party()
    new = bot.send(bot.people.say(party.host, party.chat, "/new"))
    join = bot.send(bot.people.say(party.users[1], party.chat, "/join"))
    party.say(party.users[1], "/leave")
    bot.send(join)
    bot.send(new)
    assert (len(party.table.players), len(party.posts())) == (1, 1)
    party.say(party.host, "/leave")
    bot.send(new)
    assert [table.stage for table in bot.tables()] == ["ended"]


def test_only_listed_chats_may_play(bot):
    listed, other = bot.party(supergroup=False), bot.party()
    object.__setattr__(bot.services, "allowed_chats", frozenset([listed.chat.id]))
    assert str(other.chat.id) in other.say(other.host, "/new").text
    solo = bot.alone()
    assert "only in chats" in solo.say(solo.host, "/new").text
    assert bot.tables() == []

    listed.begin()
    bob = listed.users[1]
    bot.send(bot.people.open_link(bob, listed.board.button("No hand").url))
    assert listed.panel(bob).chat_id == bob.id
    listed.chat, notices = bot.people.upgrade(listed.admin, listed.chat)
    bot.send(notices[0])
    assert "already a game" in listed.say(listed.host, "/new").text
