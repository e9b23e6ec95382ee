"""Changing a table's settings, and those of a chat's next games."""

import pytest
from msgspec.structs import replace

from handlers.screens import taps
from handlers.storage.chats import GROUPS
from handlers.table.refusal import Denial
from handlers.table.settings import CHOICES, Page, Settings
from local import driver
from tests.handlers.denials import denial


def names_on(message):
    return [tap.name for _, tap in driver.carried(message, taps.Set)]


def test_settings_work_between_games_and_admins_can_keep_new_to_themselves(bot):
    bot.publish_menus()
    party = bot.party()
    party.tap(party.host, party.say(party.host, "/settings"), "Rules")
    assert denial(party.tap(party.host, party.sees()[-1], "Side A")) is Denial.ADMINS_ONLY
    for label in ("Side A", "Side B", "Side A", "Main settings", "Who opens games"):
        party.tap(party.admin, party.sees(party.admin)[-1], label)
    assert party.sees(party.admin)[-1].button("Who opens games: admins")
    assert denial(party.say(party.host, "/new")) is Denial.ADMINS_OPEN
    party.say(party.admin, "/new")
    assert [table.settings.side for table in bot.tables()] == ["B"]


def test_the_lobby_keeps_its_settings_behind_one_button_where_each_is_explained(bot):
    party = bot.party().open()
    plain = party.lobby
    # The only setting that the lobby itself may offer is a fairer start.
    assert {tap.name for _, tap in driver.carried(plain, taps.Set)} <= {"head_start"}
    assert denial(party.tap(party.users[1], plain, "Settings")) is Denial.HOST_ONLY
    party.tap(party.host, plain, "Settings")
    bot.wait(10)
    buttons = [button for button, _ in driver.carried(party.lobby, taps.Set)]
    explained = dict(line.split(" · ") for line in party.lobby.text.splitlines()[1:])
    assert list(explained) == [*(button.text for button in buttons), "📖 Rules", "🖼 Display"]
    assert names_on(party.lobby) == ["clock", "level", "language", "head_start"]
    assert denial(party.tap(party.users[1], party.lobby, "Rules")) is Denial.HOST_ONLY

    party.tap(party.admin, party.lobby, "Join")
    party.tap(party.host, party.lobby, taps.Set(party.table.id, "clock", "43200"))
    bot.wait(10)
    assert "/quiet" in party.lobby.text
    party.tap(party.host, party.lobby, "Back")
    bot.wait(10)
    offers = [button for lobby in (plain, party.lobby) for button, _ in driver.carried(lobby, taps.Set)]
    before, after = ([one for one in lobby.buttons if one not in offers] for lobby in (plain, party.lobby))
    assert after == before
    added = set(party.lobby.text.splitlines()) - set(plain.text.splitlines())
    assert {line for line in added if not line.startswith("⚖️")} == {
        "Players 4/7: Ann (host), Bob, Cho, Admin",
        "⏱ 12 h",
    }


def test_each_setting_has_a_button_and_the_group_remembers_it(bot):
    party = bot.party().open()
    party.tap(party.host, party.lobby, "Settings")
    for page in Page:
        party.tap(party.host, party.lobby, taps.SettingsPage(party.table.id, page))
        bot.wait(60)
        for button, _ in driver.carried(party.lobby, taps.Set):
            assert len(party.tap(party.host, party.lobby, button).text.splitlines()) == 2
    chosen = party.table.settings
    assert [name for name in CHOICES if getattr(chosen, name) == getattr(Settings(), name)] == []
    party.say(party.host, "/begin")
    options = party.view().options
    assert (options.edition, options.side, options.expert, options.pace) == ("rulebook", "B", True, "strict")
    party.tap(party.host, party.posts()[0], taps.End(party.table.id, "yes"))
    bot.wait(90 * 86_400)
    party.say(party.users[1], "/new")
    assert party.table.settings == replace(chosen, head_start=0)


@pytest.mark.parametrize(("spaces", "tracks"), [(2, (12, 8)), (-3, (14, 5))])
def test_a_head_start_shortens_one_track_of_one_game(bot, spaces, tracks):
    party = bot.party(3).open()
    party.tap(party.host, party.lobby, taps.Set(party.table.id, "head_start", str(spaces)))
    bot.wait(10)
    assert (
        f"{'Hunted start' if spaces > 0 else 'Creature starts'} {abs(spaces)} spaces ahead"
        in party.lobby.text
    )
    party.say(party.host, "/begin")
    assert (party.table.state.rescue_left, party.table.state.assimilation_left) == tracks
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(60)
    party.tap(party.host, party.posts()[-1], taps.Rematch(party.table.id))
    assert (party.table.stage, party.table.settings.head_start) == ("lobby", 0)


def test_a_group_cannot_give_all_its_games_a_head_start(bot):
    party = bot.party()
    listing = party.say(party.admin, "/settings")
    assert "head_start" not in [tap.name for _, tap in driver.carried(listing, taps.GroupSet)]
    assert denial(party.tap(party.admin, listing, taps.GroupSet("head_start", "2"))) is Denial.UNKNOWN_BUTTON


def test_rules_are_fixed_once_the_game_begins_but_the_clock_is_not(bot):
    party = bot.party().begin()
    assert denial(party.tap(party.host, party.board, taps.Set(party.table.id, "side", "B"))) is Denial.BEGUN
    party.tap(party.host, party.say(party.host, "/settings"), "3 min")
    assert {round(party.table.deadline(turn) - bot.time, -1) for turn in party.table.turns} == {60}


def test_anyone_turns_the_pages_of_a_reply_which_stays_in_the_tables_language(bot):
    party = bot.party().begin()
    reader = bot.people.user("Zed", "zh-hant")
    bot.send(bot.people.join(reader, party.chat))
    listing = party.say(party.host, "/settings")
    assert names_on(listing) == ["clock", "language"]
    party.tap(reader, listing, "Display")
    page = party.sees()[-1]
    assert (page.key, names_on(page)) == (listing.key, ["panels", "board", "keep"])
    assert page.button("Main settings")


def test_a_page_of_settings_never_takes_the_place_of_a_board(bot):
    party = bot.party().begin()
    board = party.board
    for tap in (taps.SettingsPage(party.table.id, Page.RULES), taps.GroupSet("", "rules")):
        assert denial(party.tap(party.host, board, tap)) is Denial.STALE
    assert party.board.text == board.text


def test_a_used_question_is_removed(bot):
    party = bot.party().begin()
    posts = party.posts()
    for command, button in (("/settings", "3 min"), ("/kick", "Nobody"), ("/end", "Keep playing")):
        party.tap(party.host, party.say(party.host, command), button)
    assert [message.key for message in party.posts()] == [message.key for message in posts]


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


def test_hours_that_are_not_understood_can_be_set_with_buttons(bot):
    party = bot.party().begin(clock=43200)
    offer = party.say(party.host, "/quiet at night")
    assert denial(party.tap(party.users[1], offer, "🌙22:00")) is Denial.HOST_ONLY
    for label, hours in (("🌙22:00", (1320, 480)), ("☀️06:00", (1320, 360)), ("No quiet hours", None)):
        bot.wait(70)
        party.tap(party.host, next(post for post in party.posts() if post.key == offer.key), label)
        assert party.table.settings.quiet == hours
    assert denial(party.tap(party.host, offer, taps.Quiet(0, 1000))) is Denial.UNKNOWN_BUTTON
