"""Opening a hand, in the group or in the private chat."""

import pytest

from handlers.screens import taps
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial


@pytest.fixture
def party(bot):
    party = bot.party().begin()
    bot.wait(60)
    return party


def whispers(party, user):
    return [message for message in party.sees(user) if message.ephemeral]


@pytest.mark.parametrize("seconds", [2, 5, 8])
def test_a_placeholder_that_is_held_still_becomes_the_hand(bot, party, seconds):
    bot.people.vanish(party.host)
    bot.api.fail_next("sendMessage", retry_after=seconds)
    assert party.show_hand(party.host).url is None
    assert party.option(party.host, "ready")
    assert len([message for message in party.sees() if message.ephemeral]) == 1


def test_a_hand_is_never_posted_even_if_its_placeholder_has_no_id(bot, party, monkeypatch):
    async def whisper(*_, **__):
        return 0, 0

    monkeypatch.setattr(bot.services.telegram, "whisper", whisper)
    party.show_hand(party.host)
    bot.wait(60)
    assert not any("you are the Creature" in message.text for message in party.posts())


def test_during_a_long_429_my_hand_opens_the_private_chat(bot, party):
    bot.api.fail_next("editMessageText", retry_after=40)
    party.lay(party.users[1], 2)
    bot.send(bot.people.open_link(party.host, party.show_hand(party.host).url))
    assert party.panel(party.host).chat_id == party.host.id


def test_a_panel_is_sent_empty_and_filled_by_an_edit(bot):
    party = bot.party().begin()
    sent = [call.params for call in bot.calls("sendMessage") if "ephemeral_message_parameters" in call.params]
    assert len(sent) == 3
    assert len({params["text"] for params in sent}) == 1
    assert all("🃏" in party.panel(user).text for user in party.users)


def test_the_first_tap_on_each_board_brings_the_panel_to_the_bottom(bot):
    party = bot.party().begin()
    bob = party.users[1]
    first = party.panel(bob)
    party.lay(bob, 1)
    assert party.panel(bob).key == first.key
    party.play(until=lambda: party.view().round == 2)
    bot.wait(10)
    party.lay(bob, party.view(bob).hand[0])
    assert [message.key > party.board.key for message in whispers(party, bob)] == [True]


def test_a_player_moves_their_panel_to_the_private_chat_and_back(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.send(bot.people.open_link(bob, party.board.button("No hand").url))
    assert (party.panel(bob).chat_id, whispers(party, bob)) == (bob.id, [])
    party.choose(bob, "lay.p4")
    assert party.laid(bob) == (4,)

    bot.send(bot.people.open_link(bob, party.show_hand(bob).url))
    assert [bool(message.buttons) for message in bot.people.sees(bob)] == [False, False, True]

    party.tap(bob, party.panel(bob), taps.MovePanel(party.table.id, "group"))
    assert party.panel(bob) is None
    party.show_hand(bob)
    assert party.panel(bob).ephemeral


def test_a_strangers_link_shows_no_hand(bot):
    party = bot.party().begin()
    bot.send(bot.people.open_link(party.admin, party.board.button("No hand").url))
    assert denial(bot.people.sees(party.admin)[-1]) is Denial.NOT_SEATED


def test_the_table_moves_to_private_chats_and_the_board_names_who_must_start_the_bot(bot):
    party = bot.party().begin()
    ann, bob, cho = party.users
    bot.send(bot.people.say(ann, bot.people.private_chat(ann), "/start"))
    party.tap(ann, party.say(ann, "/settings"), "Display")
    party.tap(ann, party.sees(ann)[-1], "Hands: in group")
    bot.wait(10)
    assert party.panel(ann).chat_id == ann.id
    assert [whispers(party, user) for user in party.users] == [[], [], []]
    assert [f"tg://user?id={user.id}" in party.board.html for user in party.users] == [False, True, True]
    for user in (bob, cho):
        bot.send(bot.people.open_link(user, party.show_hand(user).url))
    bot.wait(10)
    assert "tg://user" not in party.board.html


def test_a_placeholder_that_comes_out_public_is_deleted_and_the_group_remembers(bot):
    bot.api.quirks.ephemeral_ignored = True
    party = bot.party().begin()
    assert [len(bot.calls("deleteMessage")), len(party.posts())] == [1, 2]
    assert party.table.settings.panels == "private"
    assert party.tap(party.host, party.board, "Places").url
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    party.say(party.host, "/new")
    assert party.table.settings.panels == "private"


def test_an_edit_that_never_arrived_is_made_again_when_an_old_button_shows_it(bot):
    party = bot.party().begin()
    bob = party.users[1]
    old = party.panel(bob)
    party.lay(bob, 2)
    party.chat.messages[old.key] = old
    party.choose(bob, "lay.p3")
    assert "Your place: ②" in party.panel(bob).text


def test_a_doubled_private_panel_goes_when_its_old_button_is_tapped(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.api.fail_next("sendMessage", takes_effect=True)
    bot.send(bot.people.open_link(bob, party.board.button("No hand").url))
    bot.wait(5)
    double, real = [message for message in bot.people.sees(bob) if message.buttons]
    party.choose(bob, "lay.p2")
    assert denial(party.tap(bob, double, driver.carried(double, taps.Answer)[0][0])) is Denial.STALE
    assert [message.key for message in bot.people.sees(bob) if message.buttons] == [real.key]


def test_more_unfolds_the_hand_until_the_next_move_and_tells_the_group_nothing(bot):
    party = bot.party().begin()
    bob, since = party.users[1], len(bot.api.calls)
    party.tap(bob, party.panel(bob), taps.More(party.table.id, 1))
    assert {call.method for call in bot.calls(since=since)} == {
        "answerCallbackQuery",
        "editEphemeralMessageText",
    }
    assert "✋" in party.panel(bob).text
    party.choose(bob, "lay.p2")
    assert "✋" not in party.panel(bob).text


def test_a_finished_rounds_hand_is_not_edited_before_a_new_one_replaces_it(bot):
    party = bot.party().begin(pace="strict")
    bob, cho = party.users[1:]
    party.choose(party.host, "ready")
    party.lay(bob, 2)
    party.lay(cho, 3)
    party.lay(party.host, 2)
    party.choose(party.host, "confirm")
    party.play(until=lambda: party.view().round == 2)
    bot.wait(20)
    assert "Round 1" in party.panel(bob).text
    party.lay(bob, 4)
    (hand,) = [message for message in party.sees(bob) if message.ephemeral]
    assert "Round 2" in hand.text
